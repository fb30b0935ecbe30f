package dev.sitegate.message;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies are written with single quotes, which {@link #parse} turns into JSON's. */
class RequestParserTest {
  private static final String FULL =
      """
      {'customerId': '2024/017', 'name': 'Crème', 'owners': ['lead@contoso.example'],
       'members': ['sales@contoso.example'], 'template': 'legal',
       'fields': {'region': 'EMEA', 'rate': 1.10, 'vip': true, 'none': null}, 'reapply': 'True'}
      """;

  @Test
  void everyPropertyIsRead() {
    assertThat(parse(FULL))
        .isEqualTo(
            new CustomerRequest(
                new CustomerId("2024/017"),
                "Crème",
                List.of("lead@contoso.example"),
                List.of("sales@contoso.example"),
                "legal",
                Map.of("region", "EMEA", "rate", "1.10", "vip", "true"),
                true));
  }

  @Test
  void aRequestSurvivesBeingSentOn() {
    assertThat(RequestParser.parse(parse(FULL).toBody())).isEqualTo(parse(FULL));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'customerId': '1001', 'name': 'N'}",
        "\uFEFF{'CustomerID': ' 1001 ', 'NAME': ' N '}",
        "{'customerId': 1001, 'name': 'N', 'crm': {'x': []}}",
        "{'customerId': 1001.0, 'name': 'N', 'template': ''}",
        "{'customerId': 1001, 'name': 'N', 'Name': null, 'owners': null, 'fields': null}"
      })
  void publishersMayDifferInSpelling(String body) {
    assertThat(parse(body)).isEqualTo(CustomerRequest.of("1001", "N"));
  }

  @Test
  void aLongNumericIdKeepsItsDigits() {
    assertThat(parse("{'customerId': 123456789012345678901, 'name': 'N'}").customerId())
        .hasToString("123456789012345678901");
  }

  @Test
  void peopleMayBeOneString() {
    assertThat(
            parse("{'customerId': 1, 'name': 'N', 'owners': 'a@x.example; b@x.example,'}").owners())
        .containsExactly("a@x.example", "b@x.example");
  }

  @Test
  void utf16IsReadButALegacyEncodingIsRejected() {
    String body = "{\"customerId\": 1, \"name\": \"Crème\"}";
    assertThat(RequestParser.parse(body.getBytes(UTF_16LE)).name()).isEqualTo("Crème");
    assertThatThrownBy(() -> RequestParser.parse(body.getBytes(ISO_8859_1)))
        .hasMessageContaining("UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                 | holds no JSON object
          null                                               | holds no JSON object
          {'customerId': 1                                   | not valid JSON
          {'customerId': 1, 'name': 'N'} {}                  | not valid JSON
          {'customerId': 1, 'customerId': 2, 'name': 'N'}    | Duplicate field
          [{'customerId': 1, 'name': 'N'}]                   | one message for each customer
          '{}'                                               | serialize the customer once
          {'name': 'N'}                                      | customerId is missing
          {'customerId': 1, 'CustomerId': 2, 'name': 'N'}    | customerId is given twice
          {'customerId': 1.5, 'name': 'N'}                   | put the ID in quotes
          {'customerId': true, 'name': 'N'}                  | put the ID in quotes
          {'customerId': 1e999999999, 'name': 'N'}           | put the ID in quotes
          {'customerId': 100e2147483647, 'name': 'N'}        | put the ID in quotes
          {'customerId': 1e99999999999, 'name': 'N'}         | not valid JSON
          {'customerId': 1}                                  | name is missing
          {'customerId': 1, 'name': ' '}                     | name is empty
          {'customerId': 1, 'name': ['N']}                   | name is a list
          {'customerId': 1, 'name': 'N', 'owners': [{}]}     | owners holds something other
          {'customerId': 1, 'name': 'N', 'fields': []}       | fields is not an object
          {'customerId': 1, 'name': 'N', 'fields': {'a': {}}} | fields.a is a list or an object
          {'customerId': 1, 'name': 'N', 'reapply': 'maybe'} | reapply is not a boolean
          """)
  void aRejectionNamesTheCause(String body, String reason) {
    assertThatThrownBy(() -> parse(body))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aMessageMayBeUpTo64Kilobytes() {
    String body = "{'customerId': 1, 'name': 'N'}";
    String largest = body + " ".repeat(RequestParser.MAX_BYTES - body.length());
    assertThat(parse(largest).name()).isEqualTo("N");
    assertThatThrownBy(() -> parse(largest + " ")).hasMessageContaining("64 KB");
  }

  private static CustomerRequest parse(String body) {
    return RequestParser.parse(body.replace('\'', '"').getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'specversion':'1.0','id':'e','customerid':'routing','data':{'customerId':'A','name':'N'}}",
        "{'specversion':'1.0','data':'{\\'customerId\\':\\'A\\',\\'name\\':\\'N\\'}'}",
        "{'specversion':'1.0','data_base64':'eyJjdXN0b21lcklkIjoiQSIsIm5hbWUiOiJOIn0='}",
        "{'EventType':'Created','Subject':'s','Data':{'CustomerId':'A','Name':'N'}}",
        "{'messageType':['urn:message:Crm:Created'],'message':{'customerId':'A','name':'N'}}",
        "{'eventType':'x','data':{'messageType':[],'message':{'customerId':'A','name':'N'}}}",
        "{'customerId':'A','name':'N','eventType':'x','data':{'customerId':'B','name':'Other'}}"
      })
  void theCustomerIsTakenOutOfItsEnvelope(String body) {
    assertThat(RequestParser.parse(body.replace('\'', '"').getBytes(UTF_8)))
        .isEqualTo(CustomerRequest.of("A", "N"));
  }

  @Test
  void anUnknownWrapperIsRefusedWithTheKeysThatItHas() {
    byte[] dataverse = "{\"MessageName\":\"Create\",\"InputParameters\":[]}".getBytes(UTF_8);

    assertThatThrownBy(() -> RequestParser.parse(dataverse))
        .hasMessage("customerId is missing: add it (found MessageName, InputParameters)");
  }

  /** Digests are stored, so the same request must always give the same one. */
  @Test
  void aRequestsBodyAndDigestStayAsTheyAre() {
    String body =
        """
        {"customerId":"2024/17","name":"Müller \\"&\\" Co","owners":["a@contoso.example"],\
        "members":[],"template":"law","fields":{"court":"Leeds"},"reapply":false}""";

    CustomerRequest request = RequestParser.parse(body.getBytes(UTF_8));

    assertThat(request.toBody()).asString(UTF_8).isEqualTo(body);
    assertThat(request.digest())
        .isEqualTo("764dac3276b6f4106714f29a8f2e6d99038f211a080c89b39535831dd69e7c17");
  }

  @Test
  void aPriorityThatIsNoneOfTheThreeIsRefusedByName() {
    byte[] body = "{\"customerId\":1,\"name\":\"N\",\"buildPriority\":\"urgent\"}".getBytes(UTF_8);

    assertThatThrownBy(() -> RequestParser.parse(body))
        .hasMessage("buildPriority is \"urgent\": write high, normal or low");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'update':true",
        "'Update':'TRUE','members':[]",
        "'offboard':true",
        "'reopen':true,'name':'N'",
        "'name':'N','reapply':true",
        "'name':'N','adoptSiteUrl':'https://x.example/sites/a'",
        "'siteGateRollout':'r1'"
      })
  void aChangeIsSentOnWithoutWhatItLeftOut(String keys) {
    CustomerRequest request =
        RequestParser.parse(("{'customerId':1," + keys + "}").replace('\'', '"').getBytes(UTF_8));

    assertThat(request.change()).isNotNull();
    assertThat(RequestParser.parse(request.toBody())).isEqualTo(request);
    assertThat(Json.read(Json.write(request), CustomerRequest.class)).isEqualTo(request);
  }

  @Test
  void aCrmsOwnUpdateKeyIsIgnoredAsItAlwaysWas() {
    byte[] body =
        "{\"customerId\":\"A\",\"name\":\"N\",\"update\":\"2030-01-01\",\"reopen\":{}}"
            .getBytes(UTF_8);

    assertThat(RequestParser.parse(body)).isEqualTo(CustomerRequest.of("A", "N"));
  }
}
