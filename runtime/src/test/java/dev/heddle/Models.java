package dev.heddle;

import static java.util.stream.Collectors.joining;

import dev.heddle.configuration.Configuration;
import dev.heddle.engine.flit.PreparedFlitFabric;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds configurations for the tests from JSON with single quotes, since the runtime has no language. */
public final class Models {
    private Models() {}

    public static String generated(String topology, String properties) {
        return "{'name': 'F', 'settings': {'topology': " + topology + (properties.isEmpty() ? "" : ", " + properties)
                + "}}";
    }

    public static String call(String name, Object... positional) {
        return "{'$call': '" + name + "', '$positional': " + List.of(positional) + "}";
    }

    /** Switch a links to switch b for each {a, b}, and host h hangs on switch {@code h % switches}. */
    public static String wired(int switches, int hosts, List<int[]> links, String properties) {
        Stream<String> cables = Stream.concat(
                IntStream.range(0, hosts).mapToObj(host -> cable("h", host, host % switches)),
                links.stream().map(link -> cable("s", link[0], link[1])));
        return "{'name': 'F', 'settings': {%s}, 'nodes': [{'name': 's', 'kind': 'switch', 'size': %d}, {'name': 'h', 'kind': 'host', 'size': %d}], 'cables': %s}"
                .formatted(properties, switches, hosts, cables.toList());
    }

    public static List<int[]> ring(int switches) {
        return IntStream.range(0, switches)
                .mapToObj(s -> new int[] {s, (s + 1) % switches})
                .toList();
    }

    private static String cable(String from, int index, int toSwitch) {
        return "{'left': {'$select': '%s', 'indices': [%d]}, 'right': {'$select': 's', 'indices': [%d]}}"
                .formatted(from, index, toSwitch);
    }

    public static String trace(String rows) {
        return "'trace': {'$file': 't.csv', 'contents': '"
                + rows.replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\t")
                        .replace("\"", "\\\"") + "'}";
    }

    public static String json(String fabric, String properties, String... traffics) {
        List<String> named = IntStream.range(0, traffics.length)
                .mapToObj(i -> "{'name': 'T" + i + "', 'settings': {" + traffics[i] + "}}")
                .toList();
        return "{'format_version': 1, 'fabric': %s, 'experiment': {'name': 'E', 'settings': {%s}, 'traffics': %s}}"
                .formatted(fabric, properties, named)
                .replace('\'', '"');
    }

    public static ExperimentPlan plan(String fabric, String properties, String... traffics) {
        ProblemSite root = ProblemSite.root();
        String json = json(fabric, properties, traffics);
        return ProblemSite.attempt(() ->
                        (ExperimentPlan) new Planner().plan(Configuration.parse(json, Path.of(""), root), root))
                .orElseThrow(() -> new AssertionError(root.problems() + " in " + json));
    }

    public static FlitFabric fabric(String fabric) {
        return ((PreparedFlitFabric) plan(fabric, "", "'load': 0").preparedFabric()).fabric();
    }

    public static List<Problem> problems(String fabric, String properties, String... traffics) {
        ProblemSite root = ProblemSite.root();
        ProblemSite.attempt(() ->
                new Planner().check(Configuration.parse(json(fabric, properties, traffics), Path.of(""), root), root));
        return root.problems();
    }

    public static RunOutcome run(String fabric, String properties, String... traffics) {
        return new Simulation(plan(fabric, properties, traffics), 1).run(share -> {});
    }

    public static double metric(RunOutcome outcome, String name) {
        return outcome.metrics().value(name).orElseThrow(() -> new AssertionError(name + " has no value"));
    }

    /** A call or name as the catalog's examples write it, for those without nested calls or strings. */
    public static String example(String example) {
        String[] parts = example.replaceFirst("\\)$", "").split("\\(", 2);
        List<String> arguments = parts.length == 1
                ? List.of()
                : List.of(parts[1].replaceAll("(\\d+ [a-z]+)", "'$1'").split(", (?![^\\[]*])"));
        return "{'$call': '" + parts[0] + "', '$positional': "
                + arguments.stream().filter(argument -> !argument.contains("=")).toList()
                + arguments.stream()
                        .filter(argument -> argument.contains("="))
                        .map(argument -> ", '" + argument.replace(" =", "':"))
                        .collect(joining())
                + "}";
    }
}
