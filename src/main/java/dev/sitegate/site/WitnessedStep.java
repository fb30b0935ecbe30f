package dev.sitegate.site;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * A step that first creates one of the plan's folders, as a witness.
 *
 * <p>An attempt that Durable delivers again looks just like the first, and a second column, list or
 * item may be accepted without a word. A second folder is refused. So if the folder can be created,
 * this step has never got further, and need not list. The site needs the folder anyway, so the
 * proof costs nothing, and it holds on any worker.
 */
public record WitnessedStep(String folder, Step then) implements ContentStep {
  private static final Folder TOP =
      new Folder(new ListName(ListName.DEFAULT_LIBRARY, true), List.of());

  /**
   * Hands the folders at the top of the default library, while they last, to the earlier steps that
   * they can spare a listing.
   */
  public static List<Step> pairUp(List<Step> planned) {
    List<Step> steps = new ArrayList<>();
    Deque<Integer> unwitnessed = new ArrayDeque<>();
    for (Step step : planned) {
      if (step instanceof DoublingStep) {
        unwitnessed.add(steps.size());
      }
      if (step instanceof CreateFolders top
          && !top.restricted()
          && top.parent().library().namesDefaultLibrary()
          && top.parent().path().isEmpty()) {
        List<String> left = new ArrayList<>();
        for (String folder : top.folders()) {
          if (unwitnessed.isEmpty()) {
            left.add(folder);
          } else {
            int index = unwitnessed.remove();
            steps.set(index, new WitnessedStep(folder, steps.get(index)));
          }
        }
        if (!left.isEmpty()) {
          steps.add(new CreateFolders(top.parent(), List.copyOf(left)));
        }
      } else {
        steps.add(step);
      }
    }
    return steps;
  }

  @Override
  public String name() {
    return then.name();
  }

  @Override
  public Cost cost() {
    return witness().cost().plus(then.cost()).plus(Cost.LISTING.times(-1));
  }

  @Override
  public Cost carefulCost() {
    return witness().carefulCost().plus(then.carefulCost());
  }

  @Override
  public List<Permission> permissions() {
    return Stream.concat(then.permissions().stream(), witness().permissions().stream())
        .distinct()
        .toList();
  }

  @Override
  public void run(StepContext context) {
    // On an untouched site, this throws if the folder is there.
    witness().run(context);
    ((DoublingStep) then).run(context, context.site().untouched());
  }

  @Override
  public void count(StepContext context, Census census) {
    witness().count(context, census);
    then.count(context, census);
  }

  Step witness() {
    return new CreateFolders(TOP, List.of(folder));
  }
}
