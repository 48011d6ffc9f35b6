package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Browser;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleStudies;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Opens reports in a real browser, and compares what is plotted with the JSON. */
@Timeout(600)
class ReportTest {
    @TempDir
    private static Path downloads;

    private static Optional<Browser> started = Optional.empty();

    @TempDir
    private Path out;

    private JsonNode plotted;
    private JsonNode results;

    @BeforeAll
    static void start() {
        started = Optional.of(new Browser(downloads));
    }

    @AfterAll
    static void stop() {
        started.ifPresent(Browser::close);
    }

    private static String ask(String script) {
        return started.orElseThrow().ask(script);
    }

    private void open(Path model) throws IOException {
        results = Cli.run("run", model, "--out", out, "--format", "json").json();
        plotted = started.orElseThrow().open(out);
    }

    private Stream<JsonNode> runs() {
        return results.get("runs").valueStream();
    }

    private static List<Double> sorted(Stream<JsonNode> numbers) {
        return numbers.map(JsonNode::asDouble).sorted().toList();
    }

    private List<Double> column(String chart, int column) {
        assertFalse(plotted.path(chart).isEmpty(), () -> "no " + chart);
        return sorted(plotted.get(chart).valueStream().map(pair -> pair.get(column)));
    }

    private static Set<List<Double>> pairs(Stream<JsonNode> pairs) {
        return pairs.map(pair -> List.of(pair.get(0).asDouble(), pair.get(1).asDouble()))
                .collect(Collectors.toSet());
    }

    private void assertPlots(String chart, String... metrics) {
        assertEquals(
                sorted(runs().flatMap(run -> Stream.of(metrics).map(run.get("metrics")::get))),
                column(chart, 1),
                chart);
    }

    private void assertPlotsAgainst(String chart, String x, String y) {
        assertEquals(
                runs().map(run -> List.of(run.at(x).asDouble(), Cli.metric(run, y)))
                        .collect(Collectors.toSet()),
                pairs(plotted.path(chart).valueStream()),
                chart);
    }

    private Stream<JsonNode> curves(String kind, String names) {
        return runs().flatMap(run -> run.path(kind).propertyStream())
                .filter(curve -> curve.getKey().matches(names))
                .flatMap(curve -> curve.getValue().valueStream());
    }

    private void assertTraces(String chart, String names) {
        assertFalse(column(chart, 1).isEmpty());
        assertEquals(pairs(curves("series", names)), pairs(plotted.get(chart).valueStream()), chart);
    }

    @Test
    void torus() throws IOException, InterruptedException {
        open(Checkout.shared("models/torus.fabric"));
        assertEquals("Every expectation holds", ask("return document.querySelector('h2').textContent"));
        assertPlotsAgainst("Mean latency against load", "/metrics/offered", "latency.mean");
        assertPlotsAgainst("Throughput against load", "/metrics/offered", "accepted");
        assertEquals(
                sorted(curves("distributions", "latency").map(pair -> pair.get(1))), column("Latency distribution", 1));
        List<Double> links = column("Topology and link load", 1);
        assertEquals(6 * 512, links.size());
        assertEquals(Cli.metric(results.at("/runs/5"), "utilisation.max"), links.get(links.size() - 1), 1e-4);

        ask("document.querySelector('button').click()");
        Path saved = downloads.resolve("mean-latency-against-load.svg");
        while (!Files.exists(saved) || !Files.readString(saved).endsWith("</svg>")) {
            Thread.sleep(20);
        }
        assertTrue(
                Files.readString(saved)
                        .matches(
                                "(?s)<svg(?=.*xmlns=)(?=.*mean latency \\(cycles\\))(?=.*Mean latency against load)(?!.*dominant-baseline).*"));
    }

    @Test
    void aReportFitsANarrowDarkScreenAndServesTheKeyboard() throws IOException {
        Browser browser = started.orElseThrow();
        browser.emulate(390, true);
        try {
            open(Checkout.example("substation"));
            assertEquals(
                    "true", ask("return document.documentElement.scrollWidth <= document.documentElement.clientWidth"));
            String chart = "echarts.getInstanceByDom(document.querySelector('.canvas')).getOption()";
            assertEquals("#161b22", ask("return " + chart + ".backgroundColor"));
            browser.press(".canvas", Keys.ARROW_RIGHT, "+");
            assertTrue(ask("return document.querySelector('[aria-live]').textContent")
                    .contains("mean latency (ns) "));
            assertEquals("67", ask("const [zoom] = " + chart + ".dataZoom; return Math.round(zoom.end - zoom.start)"));
            browser.press(".drawing", Keys.ARROW_RIGHT);
            assertEquals("true", ask("return document.querySelectorAll('.faded').length > 0"));
        } finally {
            browser.emulate(1400, false);
        }
    }

    @Test
    void substation() throws IOException {
        open(Checkout.shared("models/substation.fabric"));
        String[] latencies = {"Trips.latency.mean", "Phasors.latency.mean", "Backup.latency.mean"};
        assertPlots(
                "Mean latency",
                Stream.concat(Stream.of(latencies), Stream.of(latencies)).toArray(String[]::new));
        assertPlots("Cost of borrowing", "borrows");
        assertEquals(
                sorted(curves("distributions", "level.*").map(pair -> pair.get(1))),
                column("Latency distribution per level", 1));
        assertTraces("Lane shares over time", ".*share");
        Set<List<Double>> thresholds =
                new HashSet<>(pairs(plotted.get("Thresholds over time").valueStream()));
        thresholds.removeIf(pair -> pair.get(0) == Cli.metric(results.at("/runs/0"), "duration"));
        assertEquals(
                pairs(curves("series", ".*threshold").filter(pair -> pair.get(0).asDouble() < 21e6)), thresholds);
    }

    @Test
    void linkFaults() throws IOException {
        Checkout.requireStrictBuild();
        open(Checkout.shared("models/link_faults.fabric"));
        assertPlots("Mean latency", "latency.mean");
        assertPlots("Throughput", "accepted");
        assertTraces("Throughput over time", "accepted");
        assertTraces("Latency over time", "latency.mean");
        assertEquals(Set.of(3000.0, 9000.0), Set.copyOf(column("marks", 1)));
    }

    @Test
    void jobsArePlottedAgainstSizeAndAlongTime() throws IOException {
        open(Checkout.write(out.resolve("sizes.fabric"), """
        param size = 1 KiB
        fabric Pod { standard = infiniband(HDR)  topology = leaf_spine(hosts = 4, ports = 8) }
        experiment E on Pod {
          engine = flow
          job J { work = allreduce(size) }
          sweep size = [512 B, 64 KiB, 1 GiB]
        }
        """));
        assertEquals(List.of(512.0, 0x1p16, 0x1p30), column("Bus bandwidth against size", 0));
        assertEquals(
                runs().map(run -> Cli.metric(run, "J.bus_bandwidth") / 8).toList(),
                column("Bus bandwidth against size", 1));
        assertEquals(
                "log",
                ask("return echarts.getInstanceByDom(document.querySelector('.canvas')).getOption().xAxis[0].type"));
        List<Double> ends = column("intervals", 1);
        assertEquals(3 * 4, ends.size());
        assertEquals(Cli.metric(results.at("/runs/2"), "J.time"), ends.get(ends.size() - 1), 1e-3);
    }

    @Test
    void laneQueue() throws IOException {
        open(Checkout.shared("models/lane_queue.fabric"));
        assertPlotsAgainst("Queue length against arriving", "/params/arriving", "queue.mean");
        assertPlotsAgainst("Blocking against arriving", "/params/arriving", "blocking");
        assertPlotsAgainst("Cost of borrowing against arriving", "/params/arriving", "borrows");
    }

    @Test
    void rackLayout() throws IOException {
        Checkout.requireStrictBuild();
        open(Checkout.shared("models/rack_layout.fabric"));
        assertPlots("Cable length at 5,618 switches", "cable.length");
        assertPlotsAgainst("Cable cost against path length", "/metrics/aspl", "cable.cost");
        assertEquals(
                runs().mapToDouble(run -> Cli.metric(run, "links") * (1 - Cli.metric(run, "cable.local_share")))
                        .sum(),
                column("Floor plan", 1).stream().mapToDouble(cables -> cables).sum(),
                1e-3);
    }

    @Test
    void repeatsArePlottedAsMeansWithIntervals() throws IOException {
        open(SampleStudies.curve(out, 3, 300));
        JsonNode latency = results.at("/points/0/metrics/latency.mean");
        double mean = latency.get("mean").asDouble();
        double margin = latency.get("ci95").asDouble();
        assertTrue(column("Mean latency against load", 1).contains(mean));
        assertTrue(pairs(plotted.get("intervals").valueStream()).contains(List.of(mean - margin, mean + margin)));
    }

    @Test
    void markupStaysTextAndALargeFabricIsGrouped() throws IOException {
        String markup = "</script><img src=x onerror=alert(1)>&amp; {a} <!--";
        open(Checkout.write(out.resolve("<i>&.fabric"), """
            param label = "plain"
            fabric Large { topology = fat_tree(8, 4) }
            experiment E on Large {
              traffic T { load = 0.01 }
              sweep label = ["plain", "%s"]
              warmup = 0 cycles  measure = 10 cycles
              expect latency.mean < /* <img src=y> */ 1 cycle
            }
            """.formatted(markup)));
        assertEquals(
                "0 <i>&.fabric",
                ask(
                        "return document.querySelectorAll('img, i').length + ' ' + document.querySelector('h1').textContent"));
        assertEquals("1 of 1 expectations fails", ask("return document.querySelector('h2').textContent"));
        for (String part : List.of("table", "pre", "figure:last-of-type select", "figure:nth-of-type(3) svg")) {
            assertTrue(
                    ask("return document.querySelector('" + part + "').textContent")
                            .contains(markup),
                    part);
        }
        assertTrue(column("Topology and link load", 1).size() < 1000, "of 12,288 links");
    }

    @Test
    void tenThousandRunsFitASmallHeapAndTheirReportOpens() throws IOException, InterruptedException {
        Checkout.requireStrictBuild();
        new Shell(out, Map.of("HEDDLE_JAVA_OPTS", "-Xmx64m"))
                .run(Checkout.LAUNCHER, "run", SampleStudies.curve(out, 1000, 20), "--out", out)
                .succeeded();
        assertEquals(10_000, SampleStudies.finished(out).size());
        assertTrue(Files.size(out.resolve("report.html")) < 1_500_000);
        plotted = started.orElseThrow().open(out);
        assertEquals(10, column("Mean latency against load", 1).size());
    }
}
