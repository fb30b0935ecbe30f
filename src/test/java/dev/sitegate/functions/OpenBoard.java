package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sitegate.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A sandbox's board in a browser. Elements are named by CSS selector. */
final class OpenBoard {
  private final RemoteWebDriver browser;

  OpenBoard(RemoteWebDriver browser, Sandbox sandbox) {
    this.browser = browser;
    browser.get(sandbox.appUrl().resolve("api/board").toString());
  }

  /** Types into whatever has the focus. */
  void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  void click(String selector) {
    eventually(() -> assertThat(texts(selector)).as(selector).isNotEmpty());
    find(selector).click();
  }

  WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  WebElement focused() {
    return browser.switchTo().activeElement();
  }

  /** The text of each visible match, read in one go so that no refresh comes in between. */
  List<String> texts(String selector) {
    String script =
        "return [...document.querySelectorAll(arguments[0])]"
            + ".filter(e => e.checkVisibility()).map(e => e.innerText)";
    return ((List<?>) browser.executeScript(script, selector))
        .stream().map(String.class::cast).toList();
  }

  void awaitText(String selector, String part) {
    eventually(() -> assertThat(String.join("\n", texts(selector))).as(selector).contains(part));
  }

  void awaitCount(String selector, int count) {
    eventually(() -> assertThat(texts(selector)).as(selector).hasSize(count));
  }

  /** Script errors and policy violations since the last call. A 4xx or 5xx answer is neither. */
  List<String> complaints() {
    return browser.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("Failed to load resource"))
        .toList();
  }

  static void eventually(ThrowingRunnable assertion) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(assertion);
  }
}
