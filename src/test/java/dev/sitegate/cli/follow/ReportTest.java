package dev.sitegate.cli.follow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.message.CustomerId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  @Test
  void noCellRunsAsAFormula() throws IOException {
    assertThat(cells("=1+1", " @SUM(A1)", "-2;+3\n=4"))
        .containsExactly("'=1+1", "' @SUM(A1)", "failed", "", "'-2;'+3\n'=4", "");
  }

  @Test
  void otherTextComesBackAsItWas() throws IOException {
    assertThat(cells("007", "Müller, \"A-Z\"; Co", "a@b.example\nis unknown"))
        .containsExactly("007", "Müller, \"A-Z\"; Co", "failed", "", "a@b.example\nis unknown", "");
  }

  private List<String> cells(String id, String name, String reason) throws IOException {
    Path file = folder.resolve("report.csv");
    Report.to(file, folder)
        .write(List.of(new Outcome(new CustomerId(id), name, Outcome.Kind.FAILED, null, reason)));
    return CSVParser.parse(Files.readString(file), CSVFormat.EXCEL).getRecords().get(1).toList();
  }
}
