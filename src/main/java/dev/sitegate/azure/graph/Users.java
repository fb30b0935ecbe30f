package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.microsoft.graph.models.User;
import com.microsoft.graph.models.UserCollectionResponse;
import com.microsoft.graph.serviceclient.GraphServiceClient;
import dev.sitegate.site.TenantAccess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds users by sign-in name or by e-mail address, since the two often differ. */
final class Users {
  private static final int MAX_ADDRESS_LENGTH = 254;

  private final GraphServiceClient graph;

  Users(GraphServiceClient graph) {
    this.graph = graph;
  }

  /** The user for each address that has one, in the order given. */
  Map<String, TenantAccess.Directory.User> find(List<String> addresses) {
    Map<String, TenantAccess.Directory.User> found = new LinkedHashMap<>();
    for (List<String> batch : batches(addresses)) {
      query(batch)
          .forEach(
              (address, user) ->
                  found.put(
                      address,
                      new TenantAccess.Directory.User(
                          required(user.getId()), required(user.getUserPrincipalName()))));
    }
    return found;
  }

  /** The ID of the first address that has one. */
  Optional<String> firstId(List<String> addresses) {
    return batches(addresses).stream()
        .flatMap(batch -> query(batch).values().stream())
        .findFirst()
        .map(User::getId);
  }

  /** How a request's body points to a user. */
  String reference(String id) {
    return graph.getRequestAdapter().getBaseUrl() + "/users/" + id;
  }

  private static List<List<String>> batches(List<String> addresses) {
    // Text too long for an address would make Graph refuse the query, and its neighbours with it.
    return Lists.partition(
        addresses.stream().filter(address -> address.length() <= MAX_ADDRESS_LENGTH).toList(),
        TenantAccess.Directory.ADDRESSES_PER_QUERY);
  }

  private Map<String, User> query(List<String> addresses) {
    String values = addresses.stream().map(Users::literal).collect(joining(",", "(", ")"));
    List<User> found =
        Replies.all(
            graph
                .users()
                .get(
                    request -> {
                      request.queryParameters.filter =
                          "userPrincipalName in " + values + " or mail in " + values;
                      request.queryParameters.select =
                          new String[] {"id", "userPrincipalName", "mail"};
                    }),
            UserCollectionResponse::getValue,
            next -> graph.users().withUrl(next).get());
    Map<String, User> users = new LinkedHashMap<>();
    for (String address : addresses) {
      // A sign-in name is unique and a mail address need not be, so the sign-in name wins.
      found.stream()
          .filter(user -> address.equalsIgnoreCase(user.getUserPrincipalName()))
          .findFirst()
          .or(() -> found.stream().filter(u -> address.equalsIgnoreCase(u.getMail())).findFirst())
          .ifPresent(user -> users.put(address, user));
    }
    return users;
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
