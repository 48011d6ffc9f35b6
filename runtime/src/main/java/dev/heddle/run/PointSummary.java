package dev.heddle.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.metric.LevelPromise;
import dev.heddle.metric.SampleMean;
import dev.heddle.value.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The repeats of a study at one sweep point, summed up. It is small, since a study may have 100,000. */
public final class PointSummary {
    private static final int MOST_KEPT = 5;

    private final int firstRun;
    private final String study;
    private final Map<String, String> params;
    private final long firstSeed;
    private final String timeUnit;
    private final boolean isLayout;
    private final Optional<String> design;
    /** These four are shared with the point before, where they are the same. */
    private final List<String> metrics;

    private final Map<String, String> autoChoices;
    private final List<EngineInForce> routingEngines;
    private final List<LevelPromise> promises;

    private final List<String> claims;
    private final SampleMean[] estimates;
    private final int[] failures;
    private final List<Incident> incidents = new ArrayList<>(0);
    private RunStatus status = RunStatus.OK;
    private boolean approximate;
    private int runs;
    private long lastSeed;
    private int deadlocks;

    /** What went wrong in a run. The subject is the index of a claim, or one of the constants. */
    public record Incident(int subject, long seed, String text) {
        public static final int DEADLOCK = -1;
        public static final int WARNING = -2;
        public static final int UNFINISHED = -3;
    }

    PointSummary(int firstRun, RunResult first, Optional<PointSummary> before) {
        this.firstRun = firstRun;
        study = first.study().intern();
        params = first.params();
        firstSeed = first.seed();
        timeUnit = first.timeUnit().intern();
        isLayout = !first.racks().isEmpty();
        design = shared(before, point -> point.design, first.design());
        List<String> names = List.copyOf(first.metrics().keySet());
        metrics = shared(before, point -> point.metrics, names);
        claims = first.verdicts().stream()
                .map(verdict -> verdict.claim().intern())
                .toList();
        estimates = Stream.generate(SampleMean::new).limit(names.size()).toArray(SampleMean[]::new);
        failures = new int[claims.size()];
        autoChoices = shared(before, point -> point.autoChoices, first.autoChoices());
        routingEngines = shared(before, point -> point.routingEngines, first.routingEngines());
        promises = shared(before, point -> point.promises, first.promises());
    }

    private static <T> T shared(Optional<PointSummary> before, Function<PointSummary, T> part, T own) {
        return before.map(part).filter(own::equals).orElse(own);
    }

    /** A seed may be missing in between. One that does not rise begins the next point, even at the same params. */
    boolean continuesWith(RunResult result) {
        return result.seed() > lastSeed
                && result.study().equals(study)
                && result.params().equals(params)
                && result.verdicts().size() == claims.size();
    }

    void add(RunResult result) {
        runs++;
        lastSeed = result.seed();
        if (result.status() == RunStatus.DEADLOCK) {
            deadlocks++;
        }
        status = Collections.max(List.of(status, result.status()));
        approximate |= result.isApproximate();
        Map<String, Double> values = result.metrics();
        IntStream.range(0, estimates.length)
                .forEach(i -> Optional.ofNullable(values.get(metrics.get(i)))
                        .filter(Double::isFinite)
                        .ifPresent(estimates[i]::add));
        List<RunResult.Verdict> verdicts = result.verdicts();
        IntStream.range(0, verdicts.size())
                .filter(claim -> !verdicts.get(claim).passed())
                .forEach(claim -> {
                    failures[claim]++;
                    note(new Incident(claim, result.seed(), verdicts.get(claim).actual()));
                });
        if (result.status() == RunStatus.DEADLOCK) {
            note(new Incident(Incident.DEADLOCK, result.seed(), String.join("\n", result.deadlock())));
        }
        result.unfinished().forEach(wait -> note(new Incident(Incident.UNFINISHED, result.seed(), wait)));
        result.warnings().forEach(warning -> note(new Incident(Incident.WARNING, result.seed(), warning)));
    }

    private void note(Incident incident) {
        if (incidents(incident.subject()).count() < MOST_KEPT) {
            incidents.add(incident);
        }
    }

    /** Its index among the {@link RunResults}. */
    public int firstRun() {
        return firstRun;
    }

    public int runs() {
        return runs;
    }

    public String study() {
        return study;
    }

    public Map<String, String> params() {
        return Collections.unmodifiableMap(params);
    }

    public long firstSeed() {
        return firstSeed;
    }

    public long lastSeed() {
        return lastSeed;
    }

    /** How many of the repeats deadlocked. */
    public int deadlocks() {
        return deadlocks;
    }

    /** Of the first repeat; no seed changes them. */
    public Map<String, String> autoChoices() {
        return autoChoices;
    }

    /** Of the first repeat. */
    public List<EngineInForce> routingEngines() {
        return routingEngines;
    }

    public List<LevelPromise> promises() {
        return promises;
    }

    public String timeUnit() {
        return timeUnit;
    }

    public boolean isLayout() {
        return isLayout;
    }

    public Optional<String> design() {
        return design;
    }

    /** The worst of any repeat. */
    public RunStatus status() {
        return status;
    }

    public boolean isApproximate() {
        return approximate;
    }

    public List<String> metrics() {
        return metrics;
    }

    /** Over the repeats that have a value. */
    public SampleMean estimate(String metric) {
        int index = metrics.indexOf(metric);
        return index < 0 ? new SampleMean() : estimates[index];
    }

    public double mean(String metric) {
        return estimate(metric).mean();
    }

    public List<String> claims() {
        return claims;
    }

    /** The repeats in which a claim failed. */
    public int failures(int claim) {
        return claim < failures.length ? failures[claim] : 0;
    }

    /** The first few. */
    public Stream<Incident> incidents(int subject) {
        return incidents.stream().filter(incident -> incident.subject() == subject);
    }

    public boolean failed() {
        return status.isFailure() || IntStream.of(failures).sum() > 0;
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object().put("study", study);
        params.forEach(json.putObject("params")::put);
        ObjectNode figures =
                json.put("runs", runs).put("status", status.toString()).putObject("metrics");
        for (int i = 0; i < estimates.length; i++) {
            SampleMean estimate = estimates[i];
            figures.putObject(metrics.get(i))
                    .put("mean", estimate.count() < 1 ? null : estimate.mean())
                    .put("ci95", estimate.count() < 2 ? null : estimate.ci95())
                    .put("n", estimate.count());
        }
        return json;
    }
}
