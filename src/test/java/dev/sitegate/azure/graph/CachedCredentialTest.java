package dev.sitegate.azure.graph;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenRequestContext;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class CachedCredentialTest {
  private Instant now = Instant.EPOCH;
  private int issued;
  private final CachedCredential credential =
      new CachedCredential(
          request ->
              Mono.just(
                  new AccessToken("t" + ++issued, now.plus(Duration.ofHours(1)).atOffset(UTC))),
          () -> now);

  @Test
  void aTokenIsRenewedFiveMinutesBeforeItExpires() {
    assertThat(tokenAtMinute(0)).isEqualTo("t1");
    assertThat(tokenAtMinute(54)).isEqualTo("t1");
    assertThat(tokenAtMinute(55)).isEqualTo("t2");
  }

  private String tokenAtMinute(int minute) {
    now = Instant.EPOCH.plus(Duration.ofMinutes(minute));
    return credential.getTokenSync(new TokenRequestContext()).getToken();
  }
}
