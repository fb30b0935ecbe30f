package dev.sitegate.functions;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.Platform;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser, from PATH. Without it the tests are skipped, unless CI requires it. */
final class Chromium implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
  private static final String MISSING =
      "the board's browser tests need chromedriver, and chromium or google-chrome, on PATH"
          + " (apt-get install chromium chromium-driver).";

  private ChromeDriverService service;
  private RemoteWebDriver driver;

  RemoteWebDriver driver() {
    return driver;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    // Chrome first: where both are installed, as on GitHub's runners, the driver is Chrome's.
    Optional<File> browser = onPath("google-chrome", "chromium");
    Optional<File> chromedriver = onPath("chromedriver");
    if (browser.isPresent() && chromedriver.isPresent()) {
      start(browser.get(), chromedriver.get());
    } else if (Boolean.getBoolean("requireTools")) {
      throw new IllegalStateException("A tool is missing: " + MISSING);
    } else {
      System.err.println("Skipped: " + MISSING);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    assumeTrue(driver != null, MISSING);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (driver != null) {
      driver.quit();
    }
    if (service != null) {
      service.stop();
    }
  }

  private void start(File browser, File chromedriver) throws IOException {
    ChromeOptions options = new ChromeOptions().setBinary(browser);
    options.addArguments(
        "--headless",
        "--window-size=1280,1600",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (Platform.getCurrent().is(Platform.LINUX) && new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root with its sandbox on.
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
    service = new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build();
    service.start();
    // ChromeDriver would load Selenium Manager, which the pom leaves out.
    driver = new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false);
  }

  private static Optional<File> onPath(String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                Splitter.on(File.pathSeparator)
                    .splitToStream(System.getenv("PATH"))
                    .map(folder -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }
}
