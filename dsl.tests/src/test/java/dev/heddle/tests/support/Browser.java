package dev.heddle.tests.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
            const {series, yAxis} = echarts.getInstanceByDom(frame.querySelector('.canvas')).getOption();
            if (frame.querySelector('.drawing')) {
              values.push(...series[0].data.map(edge => [view, edge[2]]));
              continue;
            }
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

    public String ask(String script) {
        return String.valueOf(driver.executeScript(script));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
