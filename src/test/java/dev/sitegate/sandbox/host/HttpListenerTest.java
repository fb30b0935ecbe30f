package dev.sitegate.sandbox.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.azure.functions.HttpMethod;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatus;
import com.microsoft.azure.functions.annotation.AuthorizationLevel;
import com.microsoft.azure.functions.annotation.BindingName;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HttpListenerTest {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  public static class Functions {
    @FunctionName("Customer")
    public HttpResponseMessage customer(
        @HttpTrigger(name = "r", route = "customers/{id}", methods = HttpMethod.POST)
            HttpRequestMessage<Optional<String>> request,
        @BindingName("id") String id) {
      String seen =
          String.join(
              "|",
              id,
              request.getQueryParameters().get("q"),
              request.getHeaders().get("x-trace"),
              request.getBody().orElse("no body"));
      return request.createResponseBuilder(HttpStatus.ACCEPTED).body(seen).build();
    }

    @FunctionName("Failed")
    public String failed(
        @HttpTrigger(name = "r", route = "customers/failed") HttpRequestMessage<String> request) {
      return "the literal route";
    }

    @FunctionName("Page")
    public HttpResponseMessage page(
        @HttpTrigger(name = "r", authLevel = AuthorizationLevel.ANONYMOUS)
            HttpRequestMessage<String> request) {
      return request
          .createResponseBuilder(HttpStatus.OK)
          .header("content-type", "text/html")
          .body("<p>".getBytes(UTF_8))
          .build();
    }

    @FunctionName("Broken")
    public void broken(@HttpTrigger(name = "r") HttpRequestMessage<String> request) {
      throw new IllegalStateException("private detail");
    }
  }

  @AutoClose private final RunningHost app = new RunningHost();
  private final FunctionHost host = app.start(new Functions(), Map.of());

  @Test
  void aFunctionSeesItsRouteQueryHeadersAndBody() throws Exception {
    var response =
        send(keyed("api/Customers/%C3%A9+1?q=a+b%26c").POST(BodyPublishers.ofString("ü")));

    assertThat(response.statusCode()).isEqualTo(202);
    assertThat(response.body()).isEqualTo("é+1|a b&c|t|ü");
  }

  @Test
  void anEscapedSlashStaysEscapedInARouteValue() throws Exception {
    assertThat(send(keyed("api/customers/2024%2F017?q").POST(BodyPublishers.noBody())).body())
        .isEqualTo("2024%2F017||t|no body");
  }

  @Test
  void theFirstFunctionByNameWinsOverAMoreExactRoute() throws Exception {
    assertThat(send(keyed("api/customers/failed?q").POST(BodyPublishers.noBody())).body())
        .startsWith("failed|");
  }

  @Test
  void theKeyComesInAHeaderOrAsTheCodeParameter() throws Exception {
    assertThat(send(to("api/customers/failed")).statusCode()).isEqualTo(401);
    assertThat(send(to("api/customers/failed").header("x-functions-key", "wrong")).statusCode())
        .isEqualTo(401);
    assertThat(send(keyed("api/customers/failed")).statusCode()).isEqualTo(200);
    assertThat(send(to("api/customers/failed?code=" + host.functionKey())).statusCode())
        .isEqualTo(200);
  }

  @Test
  void anAnonymousFunctionAnswersUnderItsName() throws Exception {
    var response = send(to("api/page"));

    assertThat(response.body()).isEqualTo("<p>");
    assertThat(response.headers().allValues("Content-Type")).containsExactly("text/html");
  }

  @Test
  void aWrongMethodOrPrefixIsNotFound() throws Exception {
    assertThat(send(keyed("api/customers/1")).statusCode()).isEqualTo(404);
    assertThat(send(keyed("page")).statusCode()).isEqualTo(404);
  }

  @Test
  void aFailureIsLoggedAndTheCallerGetsABare500() throws Exception {
    var response = send(keyed("api/broken"));

    assertThat(response.statusCode()).isEqualTo(500);
    assertThat(response.body()).isEmpty();
    assertThat(app.log).singleElement().asString().contains("private detail");
  }

  private HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(host.httpBaseUrl().resolve(path)).header("X-Trace", "t");
  }

  private HttpRequest.Builder keyed(String path) {
    return to(path).header("X-Functions-Key", host.functionKey());
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }
}
