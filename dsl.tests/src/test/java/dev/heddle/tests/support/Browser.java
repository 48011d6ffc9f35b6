package dev.heddle.tests.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** A headless Chromium that shows reports. */
public final class Browser implements AutoCloseable {
    private static final String PLOTTED = """
        const all = {};
        for (const frame of document.querySelectorAll('figure')) {
          const choice = frame.querySelector('select');
          const values = all[frame.querySelector('b').textContent] ??= [];
          for (let view = 0; view < choice.length; view++) {
            choice.selectedIndex = view;
            choice.onchange();
                if (frame.querySelector('.drawing')) {
                  const tips = [...frame.querySelectorAll('.drawing [data-ends]')].map(edge => edge.textContent.match(/: ([0-9.]+)(%?)/));
                  values.push(...tips.map(([, number, percent]) => [view, number / (percent ? 100 : 1)]));
                  continue;
                }
                const {series, yAxis} = echarts.getInstanceByDom(frame.querySelector('.canvas')).getOption();
            const dots = series.filter(one => one.type !== 'custom' && !one.markLine).flatMap(one => one.data.map(dot => dot.value));
            values.push(...dots.map(([x, y]) => yAxis[0].type === 'category' ? [y, x] : [x, y]));
            (all.intervals ??= []).push(...series.filter(one => one.type === 'custom').flatMap(one => one.data.map(bar => bar.slice(1))));
            (all.marks ??= []).push(...series.at(-1).markLine.data.map(mark => [0, mark.xAxis]));
          }
        }
        return JSON.stringify(all);
        """;

    private final ChromeDriver driver;

    public Browser(Path downloads) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Checkout.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1400,1000")
                .addArguments(System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of())
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Checkout.program("chromedriver").toFile())
                        .build(),
                options);
    }

    /** By the title of each figure, the pairs that ECharts holds in all its views. Fails on any message or request. */
    public JsonNode open(Path folder) throws IOException {
        driver.get("about:blank");
        driver.manage().logs().get("performance");
        String page = folder.resolve("report.html").toUri().toString();
        driver.get(page);
        JsonNode plotted = Json.readDoubles(ask(PLOTTED));
        assertEquals(List.of(), driver.manage().logs().get("browser").getAll());
        List<String> requests = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get("performance")) {
            JsonNode event = Json.read(entry.getMessage()).get("message");
            if (event.get("method").asText().equals("Network.requestWillBeSent")) {
                requests.add(event.at("/params/request/url").asText());
            }
        }
        assertEquals(List.of(page), requests);
        return plotted;
    }

    /** As a device of that width, in the dark theme or the light one. */
    public void emulate(int width, boolean isDark) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "features",
                        List.of(Map.of("name", "prefers-color-scheme", "value", isDark ? "dark" : "light"))));
    }

    public void press(String selector, CharSequence... keys) {
        driver.findElement(By.cssSelector(selector)).sendKeys(keys);
    }

    public String ask(String script) {
        return String.valueOf(driver.executeScript(script));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
