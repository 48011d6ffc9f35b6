package dev.heddle.study;

import dev.heddle.metric.job.JobMetrics;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResult;
import dev.heddle.run.RunResults;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of one study, point by point, and what tells its points apart. */
public final class StudyResults {
    private static final int LONGEST_LABEL = 30;

    private final List<PointSummary> points;
    private final RunResults results;
    private final int mostRuns;

    /** By each param that varies, a short label for each of its values. */
    private final Map<String, Map<String, String>> labels = new LinkedHashMap<>();

    private StudyResults(List<PointSummary> points, RunResults results) {
        this.points = points;
        this.results = results;
        mostRuns = points.stream().mapToInt(PointSummary::runs).max().orElseThrow();
        for (String param : points.get(0).params().keySet()) {
            List<String> values =
                    points.stream().map(point -> value(point, param)).distinct().toList();
            if (values.size() > 1) {
                labels.put(param, shortened(values));
            }
        }
    }

    /** One for each study among the points, which are those of the results. */
    public static List<StudyResults> of(List<PointSummary> points, RunResults results) {
        return points.stream()
                .collect(Collectors.groupingBy(PointSummary::study, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(study -> new StudyResults(study, results))
                .toList();
    }

    /** A long call loses the arguments that every value of that name has. */
    private static Map<String, String> shortened(List<String> values) {
        Map<String, Set<String>> shared = new HashMap<>();
        values.forEach(value -> shared.computeIfAbsent(callName(value), first -> new HashSet<>(arguments(value)))
                .retainAll(arguments(value)));
        return values.stream().collect(Collectors.toMap(value -> value, value -> {
            Set<String> common = shared.getOrDefault(callName(value), Set.of());
            return value.length() <= LONGEST_LABEL || common.isEmpty()
                    ? value
                    : Stream.concat(
                                    Stream.of("…"),
                                    arguments(value).stream().filter(argument -> !common.contains(argument)))
                            .collect(Collectors.joining(", ", callName(value) + "(", ")"));
        }));
    }

    private static String callName(String value) {
        return value.split("\\(", 2)[0];
    }

    /** Of a value that is a call, as they are written. */
    public static List<String> arguments(String value) {
        return value.matches("(?s)\\w+\\(.*\\)")
                ? List.of(value.substring(value.indexOf('(') + 1, value.length() - 1)
                        .split(", ", -1))
                : List.of();
    }

    public static String value(PointSummary point, String param) {
        return point.params().getOrDefault(param, "-");
    }

    public String name() {
        return points.get(0).study();
    }

    public List<PointSummary> points() {
        return points;
    }

    public boolean isLayout() {
        return points.get(0).isLayout();
    }

    public boolean isQueue() {
        return !isLayout() && timeUnit().equals(RunResult.NO_UNIT);
    }

    public String timeUnit() {
        return points.get(0).timeUnit();
    }

    /** The params that vary. */
    public List<String> swept() {
        return List.copyOf(labels.keySet());
    }

    /** A point's values of some swept params, short enough for a legend. */
    public String label(PointSummary point, List<String> params) {
        return params.stream()
                .map(param ->
                        param + " = " + labels.getOrDefault(param, Map.of()).get(value(point, param)))
                .collect(Collectors.joining(", "));
    }

    public String label(PointSummary point) {
        return labels.isEmpty() ? name() : label(point, swept());
    }

    /** For a message: a point in full, and the seed if it has several. Empty, or with a space before it. */
    public String place(PointSummary point, long seed) {
        List<String> parts = Stream.concat(
                        swept().stream().map(param -> param + " = " + value(point, param)),
                        Stream.of("seed = " + seed).filter(any -> mostRuns > 1))
                .toList();
        return parts.isEmpty() ? "" : " at " + String.join(", ", parts);
    }

    /** The same for what holds at all its seeds. */
    public String place(PointSummary point) {
        return swept().isEmpty() ? "" : " at " + label(point);
    }

    /** The most seeds that a point has. A point has fewer if some of its runs are missing. */
    public int mostRuns() {
        return mostRuns;
    }

    public RunResult firstRun(PointSummary point) {
        return results.get(point.firstRun());
    }

    public Stream<RunResult> runs(PointSummary point) {
        return IntStream.range(0, point.runs()).mapToObj(repeat -> results.get(point.firstRun() + repeat));
    }

    public Stream<RunResult> runs() {
        return points.stream().flatMap(this::runs);
    }

    /** The prefixes of that pattern under which some point reports the metric, such as {@code Trips.}. */
    public List<String> prefixes(String pattern, String metric) {
        return points.stream()
                .flatMap(point -> point.metrics().stream())
                .distinct()
                .filter(name -> name.matches(pattern + metric))
                .map(name -> name.substring(0, name.length() - metric.length()))
                .toList();
    }

    /** The empty prefix for all traffic, then that of each traffic if there are several, or jobs beside one. */
    public List<String> traffics() {
        List<String> each = prefixes("\\w+\\.", "hops.mean");
        return Stream.concat(Stream.of(""), each.size() + jobs().size() > 1 ? each.stream() : Stream.empty())
                .toList();
    }

    /** The prefix of each job. */
    public List<String> jobs() {
        return prefixes("\\w+\\.", JobMetrics.LEAST_TIME.name());
    }

    /** The name of the traffic, level or lane that a prefix stands for. */
    public static String owner(String prefix) {
        return prefix.replaceFirst("^(?:.*\\.)?(\\w+)\\.$", "$1");
    }
}
