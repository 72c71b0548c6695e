package org.partisim.experiments.page;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Opens pages in Chromium, and checks after each test that the page was quiet and offline. */
public abstract class BrowserTestBase {
  @TempDir static Path downloads;
  protected static ChromeDriver browser;

  @TempDir protected Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = Browser.start(downloads);
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void pageWasQuietAndOffline() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(browser.manage().logs().get(LogType.PERFORMANCE).getAll())
        .extracting(LogEntry::getMessage)
        .filteredOn(message -> message.contains("Network.requestWillBeSent"))
        .isNotEmpty()
        .noneMatch(Pattern.compile("\"url\":\"(http|ws)").asPredicate());
  }

  protected static void open(Path page, int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    browser.get(page.toUri().toString());
  }

  protected static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  protected static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }

  protected static long pageWidth() {
    return (Long) browser.executeScript("return document.documentElement.scrollWidth");
  }

  /** Presses a button, and waits for the file that it saves. */
  protected static Path download(String button, String name)
      throws IOException, InterruptedException {
    Path file = downloads.resolve(name);
    Files.deleteIfExists(file);
    try (WatchService changes = downloads.getFileSystem().newWatchService()) {
      downloads.register(
          changes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
      find(button).click();
      while (!Files.exists(file) || Files.size(file) == 0) {
        WatchKey key = requireNonNull(changes.poll(60, TimeUnit.SECONDS), "nothing was saved");
        key.pollEvents();
        key.reset();
      }
    }
    return file;
  }
}
