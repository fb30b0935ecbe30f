package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.sandbox.Fault;
import dev.sitegate.sandbox.RunningSandbox;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiIT {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @AutoClose
  private static final RunningSandbox RUNNING = new RunningSandbox(Map.of(), Fault.SLOW_SITE);

  @ParameterizedTest
  @CsvSource({
    "GET,customer,400",
    "GET,customer?id=nobody,404",
    "GET,line?limit=501,400",
    "GET,line?after=x%27,400",
    "POST,cap?value=0,400",
    "POST,retry,400",
    "POST,promote?id=nobody,404",
    "POST,explode,404"
  })
  void anErrorIsAProblemWithTheRightStatus(String method, String route, int status)
      throws Exception {
    HttpResponse<String> response = call(method, route, RUNNING.sandbox.functionKey());
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type"))
        .get()
        .asString()
        .startsWith("application/problem+json");
    assertThat(Json.read(response.body(), Http.Problem.class).detail()).isNotBlank();
  }

  @ParameterizedTest
  @CsvSource({"GET,status", "GET,line", "GET,customer?id=A", "POST,pause"})
  void everyRouteNeedsTheKey(String method, String route) throws Exception {
    assertThat(call(method, route, "wrong").statusCode()).isEqualTo(401);
  }

  @Test
  void aCustomerIsFollowedThroughWaitingBuildingCancellingAndRetrying() throws Exception {
    String id = "?id=2024%2F017";
    json("POST", "pause");
    RUNNING.publish("2024/017");
    RUNNING.awaitValue(
        () -> json("GET", "customer" + id).path("position").asInt(), position -> position == 1);
    assertThat(json("POST", "retry" + id).path("status").asInt()).isEqualTo(409);

    json("POST", "resume");
    RUNNING.awaitValue(
        () -> json("GET", "status").at("/builds/0/stepNumber").asInt(), step -> step > 1);
    json("POST", "cancel" + id);
    RUNNING.awaitValue(
        () -> json("GET", "status").at("/recent/0/outcome").asText(), "cancelled"::equals);

    json("POST", "retry" + id);
    assertThat(
            RUNNING
                .awaitValue(
                    () -> json("GET", "customer" + id),
                    customer -> customer.path("state").asText().equals("done"))
                .path("siteUrl")
                .asText())
        .startsWith("https://");
    assertThat(RUNNING.sandbox.tenant().report().sites()).hasSize(1);
  }

  private static JsonNode json(String method, String route) throws Exception {
    return Json.read(call(method, route, RUNNING.sandbox.functionKey()).body(), JsonNode.class);
  }

  private static HttpResponse<String> call(String method, String route, String key)
      throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(RUNNING.sandbox.appUrl().resolve("api/" + route))
            .header("x-functions-key", key)
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
