package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.credential.AccessToken;
import com.microsoft.graph.serviceclient.GraphServiceClient;
import dev.sitegate.sandbox.tenant.LocalTenant;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Set;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class GraphConnectionTest {
  @Test
  void aRequestForAnyHostButTheConfiguredOneIsNeverSent() {
    try (LocalTenant tenant =
        LocalTenant.start(new LocalTenant.Options(Duration.ZERO, Set.of(), 1))) {
      GraphServiceClient graph =
          GraphConnection.open(
              tenant.baseUrl(),
              request -> Mono.just(new AccessToken(tenant.token(), OffsetDateTime.MAX)),
              GraphConnection.oneAttemptClient());
      // The same stand-in under another name, so that it would see a request that got through.
      String elsewhere = tenant.baseUrl().toString().replace("127.0.0.1", "localhost") + "/groups";

      assertThatThrownBy(() -> graph.groups().withUrl(elsewhere).get())
          .hasStackTraceContaining("SITEGATE_GRAPH_URL");
      assertThat(tenant.requests()).isEmpty();
    }
  }
}
