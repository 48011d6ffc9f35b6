package dev.heddle.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.metric.BoundedSeries;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.LevelPromise;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.job.JobReport;
import dev.heddle.metric.job.RankTimeline;
import dev.heddle.topology.Network;
import dev.heddle.value.Json;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run's result, fresh or stored: a view of its JSON, so that all output is the same for both. Only its timing may
 * differ between two executions. What an earlier release did not write reads as empty.
 */
public final class RunResult {
    public static final String NO_UNIT = "none";
    static final String LINKS = "utilisation";
    static final String JOBS = "jobs";
    static final String TIMELINES = "timelines";
    static final String DESIGN = "design";
    static final String AUTO = "auto";
    static final String ENGINES = "routing_engines";
    static final String BUSIEST = "busiest_links";
    static final String LEVELS = "levels";
    static final String REVISION = "revision";

    private final ObjectNode json;

    /** How a claim fared; {@code actual} says in words what was found. */
    public record Verdict(String claim, boolean passed, String actual) {}

    RunResult(ObjectNode json) {
        this.json = json;
    }

    /** The runs of a results file of any release. The exception names the file. */
    public static List<RunResult> read(Path file) throws IOException {
        return parse(TextFiles.read(file, TextFiles.MAX_BYTES), file.toString());
    }

    public static List<RunResult> parse(String text, String source) throws IOException {
        JsonNode document = Configuration.readVersioned(text, source);
        List<RunResult> results = document.path("runs")
                .valueStream()
                .filter(ObjectNode.class::isInstance)
                .map(run -> new RunResult((ObjectNode) run))
                .filter(RunResult::isWhole)
                .toList();
        if (results.isEmpty() || results.size() != document.path("runs").size()) {
            throw new IOException("cannot read " + source + ": it does not hold results");
        }
        return results;
    }

    private boolean isWhole() {
        return json.path("study").isTextual()
                && json.path("metrics").isObject()
                && json.path("expectations").isArray()
                && RunStatus.of(json.path("status").asText()).isPresent();
    }

    /** The name of the file that holds a run's result alone. */
    public static String fileName(Configuration run) {
        return fileName(run.study(), run.hash());
    }

    public static String fileName(String study, String hash) {
        return study + "-" + hash + ".json";
    }

    /** A results file of this run alone. */
    public String toJson() {
        ObjectNode document = Configuration.versionedJson();
        document.putArray("runs").add(json);
        return Json.write(document);
    }

    /** As it stands among other runs: without each link's utilisation and the ranks' timelines, which would dwarf the rest. */
    ObjectNode listed() {
        return Json.object().<ObjectNode>setAll(json).without(List.of(LINKS, TIMELINES));
    }

    public String study() {
        return json.path("study").asText();
    }

    /** The same under another name. */
    public RunResult ofStudy(String study) {
        return new RunResult(Json.object().<ObjectNode>setAll(json).put("study", study));
    }

    /** Each written as in a model. */
    public Map<String, String> params() {
        Map<String, String> params = new LinkedHashMap<>();
        json.path("params").forEachEntry((name, value) -> params.put(name, value.asText()));
        return params;
    }

    public long seed() {
        return json.path("seed").asLong();
    }

    public RunStatus status() {
        return RunStatus.of(json.path("status").asText()).orElseThrow();
    }

    /** {@code cycles}, {@code ns} or {@link #NO_UNIT}. */
    public String timeUnit() {
        return json.path("time_unit").asText();
    }

    public boolean isApproximate() {
        return json.path("approximate").asBoolean();
    }

    /** In the order of reporting; NaN for one without samples. */
    public Map<String, Double> metrics() {
        return numbers("metrics");
    }

    /** By {@link Network#linkName}; only in a run's own file. */
    public Map<String, Double> utilisation() {
        return numbers(LINKS);
    }

    private Map<String, Double> numbers(String field) {
        Map<String, Double> numbers = new LinkedHashMap<>();
        json.path(field).forEachEntry((name, value) -> numbers.put(name, number(value)));
        return numbers;
    }

    private static double number(JsonNode value) {
        return value.isNumber() ? value.doubleValue() : Double.NaN;
    }

    public Map<String, List<BoundedSeries.Point>> curves(MetricValues.Curves kind) {
        Map<String, List<BoundedSeries.Point>> curves = new LinkedHashMap<>();
        json.path(kind.toString())
                .forEachEntry((name, points) -> curves.put(
                        name,
                        points.valueStream()
                                .map(point -> new BoundedSeries.Point(number(point.path(0)), number(point.path(1))))
                                .toList()));
        return curves;
    }

    public List<Verdict> verdicts() {
        return json.path("expectations")
                .valueStream()
                .map(claim -> new Verdict(
                        claim.path("expect").asText(),
                        claim.path("passed").asBoolean(),
                        Double.isFinite(number(claim.path("actual")))
                                ? ("it is "
                                                + claim.path("actual")
                                                        .decimalValue()
                                                        .round(new MathContext(6))
                                                        .stripTrailingZeros()
                                                        .toPlainString()
                                                + " " + claim.path("unit").asText())
                                        .strip()
                                        .replace(" %", "%")
                                : "there is no value"))
                .toList();
    }

    public List<FaultReport> faults() {
        return json.path("faults")
                .valueStream()
                .map(fault -> new FaultReport(
                        fault.path("event").asText(),
                        number(fault.path("time")),
                        number(fault.path("detection")),
                        number(fault.path("recovery"))))
                .toList();
    }

    /** The place of each rack, by its name. Empty unless the study is a layout. */
    public Map<String, FloorPosition> racks() {
        Map<String, FloorPosition> racks = new LinkedHashMap<>();
        json.path("racks")
                .forEach(rack -> racks.put(
                        rack.path("name").asText(Integer.toString(racks.size())),
                        new FloorPosition(
                                rack.path("column").asInt(), rack.path("row").asInt())));
        return racks;
    }

    /** See {@link Configuration#design}. */
    public Optional<String> design() {
        return json.optional(DESIGN).map(JsonNode::asText);
    }

    /** What each {@code auto} stood for, by its property. */
    public Map<String, String> autoChoices() {
        Map<String, String> choices = new LinkedHashMap<>();
        json.path(AUTO).forEachEntry((name, value) -> choices.put(name, value.asText()));
        return choices;
    }

    public List<EngineInForce> routingEngines() {
        return json.path(ENGINES)
                .valueStream()
                .map(one -> new EngineInForce(
                        number(one.path("from")), one.path("engine").asText()))
                .toList();
    }

    public List<LinkUtilisation.BusyLink> busiestLinks() {
        return json.path(BUSIEST)
                .valueStream()
                .map(link -> new LinkUtilisation.BusyLink(link.path("link").asText(), number(link.path("utilisation"))))
                .toList();
    }

    public List<JobReport> jobs() {
        return json.path(JOBS).valueStream().map(JobReport::of).toList();
    }

    /** For each job that can never finish, what it waits for. */
    public List<String> unfinished() {
        return jobs().stream()
                .flatMap(job -> job.unfinished().map(wait -> "in " + job.job() + ", " + wait).stream())
                .toList();
    }

    /** Only in a run's own file. */
    public List<RankTimeline> timelines() {
        return json.path(TIMELINES).valueStream().map(RankTimeline::of).toList();
    }

    public List<LevelPromise> promises() {
        return json.path(LEVELS).valueStream().map(LevelPromise::of).toList();
    }

    /** See {@link CorrectedResults}. */
    int revision() {
        return json.path(REVISION).asInt(1);
    }

    public List<String> deadlock() {
        return json.path("deadlock").valueStream().map(JsonNode::asText).toList();
    }

    public List<String> warnings() {
        return json.path("warnings").valueStream().map(JsonNode::asText).toList();
    }

    public String version() {
        return json.path("version").asText();
    }

    public String hash() {
        return json.path("configuration_hash").asText();
    }

    public double seconds() {
        return json.at("/timing/seconds").asDouble();
    }

    public boolean failed() {
        return status().isFailure() || verdicts().stream().anyMatch(verdict -> !verdict.passed());
    }
}
