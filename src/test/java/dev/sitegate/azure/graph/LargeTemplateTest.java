package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.InlineTemplates.many;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeTemplateTest extends StepContract {
  private static final List<Step> STEPS =
      InlineTemplates.plan(
          """
      {'owners': [%s], 'columns': [{'name': 'Q1', 'type': 'number'}, %s], 'pages': [%s],
       'contentTypes': [{'name': 'Wide', 'base': 'item', 'columns': [%s]}],
       'libraries': [{'name': 'Documents', 'folders': [%s]},
                     {'name': 'Papers', 'columns': [%s], 'files': [%s]}],
       'lists': [{'name': 'Facts', 'contentTypes': ['Wide'], 'columns': ['Q1'], 'items': [%s]}]}"""
              .formatted(
                  many("'o%d@contoso.example'"),
                  many("{'name': 'Q%dx', 'type': 'number'}"),
                  many("{'name': 'P%dx', 'text': 'x'}"),
                  many("'Q%dx'"),
                  many("'F%dx'"),
                  many("'Q%dx'"),
                  many("{'path': '%dx.txt', 'text': ''}"),
                  many("{'Title': 'T%dx', 'q1x': 7, 'q1': 8}")));

  @Override
  List<Step> steps() {
    return STEPS;
  }

  /** There are hundreds, and smaller plans try every kind. */
  @Override
  IntStream eachWrite() {
    return super.eachWrite().filter(n -> n % 64 == 0);
  }

  @Test
  void itIsSplitIntoStepsThatEndInsideTheTimeLimit() {
    Builds.done(
        builds.run(
            STEPS,
            (step, site) -> {
              int before = builds.local.requests().size();
              StepResult result = builds.tenant.run(step, site.forRetry());
              assertThat(builds.local.requests().size() - before)
                  .as(step.name())
                  .isLessThanOrEqualTo(15);
              return result;
            }));

    assertThat(builds.onlySite().items()).hasSize(23);
  }
}
