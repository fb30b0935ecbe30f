package dev.sitegate.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CustomerIdTest {
  @Test
  void aPlainIdAppearsVerbatimInTheInstanceId() {
    assertThat(new CustomerId(" C-1001_a.b\u00a0").instanceId())
        .isEqualTo("provision-customer-C-1001_a.b");
    assertThat(new CustomerId("x".repeat(128)).key()).isEqualTo("x".repeat(128));
  }

  @Test
  void anyOtherIdIsEscaped() {
    assertThat(new CustomerId("2024/017").key()).isEqualTo("2024~2F017");
    assertThat(new CustomerId("2024~2F017").key()).isEqualTo("2024~7E2F017");
  }

  @Test
  void letterCaseTellsIdsApart() {
    assertThat(new CustomerId("ab")).isNotEqualTo(new CustomerId("AB"));
    assertThat(new CustomerId("ab").digest())
        .isNotEqualToIgnoringCase(new CustomerId("AB").digest());
  }

  @Test
  void aGuidIsLowerCased() {
    assertThat(new CustomerId("0F8FAD5B-D9CB-469F-A165-70867728950E").value())
        .isEqualTo("0f8fad5b-d9cb-469f-a165-70867728950e");
  }

  @Test
  void theLimitCountsCharactersAsAPersonWould() {
    assertThat(new CustomerId("😀".repeat(128)).value()).isEqualTo("😀".repeat(128));
    assertThatThrownBy(() -> new CustomerId("x".repeat(129))).hasMessageContaining("128");
  }

  @Test
  void blankOrBrokenTextIsNoId() {
    assertThatThrownBy(() -> new CustomerId(" \t")).hasMessageContaining("empty");
    assertThatThrownBy(() -> new CustomerId("a\ud800")).hasMessageContaining("half a character");
  }

  @Test
  void everyIdGetsItsOwnInstanceIdThatDurableAccepts() {
    List<String> pieces = List.of("a", "A", "/", "~", "%", "2F", "7E", "#", "?", "\\", "\0", "株");
    Random random = new Random(1);
    Map<String, CustomerId> owners = new HashMap<>();
    for (int i = 0; i < 5_000; i++) {
      // Half share a start so long that their keys differ only in the digest.
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "株".repeat(100) : "");
      random.ints(1 + random.nextInt(5), 0, pieces.size()).forEach(n -> text.append(pieces.get(n)));
      CustomerId id = new CustomerId(text.toString());

      assertThat(id.instanceId()).matches("[\\w.~-]{1,256}");
      assertThat(owners.computeIfAbsent(id.instanceId(), unused -> id)).isEqualTo(id);
    }
  }
}
