package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void whatATerminalWouldObeyIsShownAsAnEscape() {
    assertThat(Terminal.text("a\r\n\t\033[2J\u009b\u202eb"))
        .isEqualTo("a\\r\\n\\t\\u001b[2J\\u009b\\u202eb");
  }

  @Test
  void ordinaryTextInAnyScriptIsUntouched() {
    String text = "Crème $1 C:\\ 株式会社 شركة 😀";
    assertThat(Terminal.text(text)).isEqualTo(text);
  }
}
