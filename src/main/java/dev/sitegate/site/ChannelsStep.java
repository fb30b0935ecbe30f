package dev.sitegate.site;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates the standard channels that the group's Team lacks. */
public record ChannelsStep(List<Channel> channels) implements ContentStep, ObservedStep {
  private static final String NAME = "displayName";

  public record Channel(String name, @Nullable String description) {}

  @Override
  public String name() {
    return "channels";
  }

  @Override
  public String assumption() {
    return "channels";
  }

  @Override
  public Cost cost() {
    return Cost.DIRECTORY_READ.plus(Cost.DIRECTORY_WRITE.times(channels.size()));
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.GROUPS);
  }

  /** A new Team's channels can answer 404 for a while too. */
  @Override
  public boolean waitsWithoutSlot() {
    return true;
  }

  @Override
  public void run(StepContext context) {
    Map<String, JsonNode> existing = context.graph().allBy(NAME, path(context));
    for (Channel channel : channels) {
      if (!existing.containsKey(channel.name())) {
        create(channel, context);
      }
    }
  }

  @Override
  public void count(StepContext context, Census census) {
    List<JsonNode> found = context.graph().all(path(context));
    for (Channel channel : channels) {
      census.put(
          "channel " + channel.name(),
          found.stream()
              .filter(it -> it.path(NAME).asText().equalsIgnoreCase(channel.name()))
              .count());
    }
  }

  private static void create(Channel channel, StepContext context) {
    Map<String, Object> body = new LinkedHashMap<>();
    body.put(NAME, channel.name());
    body.put("membershipType", "standard");
    if (channel.description() != null) {
      body.put("description", channel.description());
    }
    try {
      context.graph().post(path(context), body);
    } catch (GraphError e) {
      if (!e.alreadyExists()) {
        throw e;
      }
      context.warn(
          "Teams does not list the channel %s, but its name is taken, as a deleted one's stays"
              .formatted(channel.name()));
    }
  }

  private static String path(StepContext context) {
    return "/teams/" + requireNonNull(context.site().groupId()) + "/channels";
  }
}
