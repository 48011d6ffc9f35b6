package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whether OpenSM would use the routing engines that it is asked for. When it does not, it takes minhop and says little. */
final class RoutingEngineRules {
    private static final List<String> ENGINES = List.of(
            "minhop",
            "updn",
            "dnup",
            "file",
            "ftree",
            "lash",
            "dor",
            "torus-2QoS",
            "nue",
            "dfsssp",
            "sssp",
            "no_fallback");
    private static final List<String> OF_VENDORS = List.of(
            "ar_updn", "ar_ftree", "ar_minhop", "ar_torus", "ar_dor", "dfp", "dfp2", "kdor-hc", "chain", "pqft");
    private static final Set<String> CHOOSING_LEVELS = Set.of("lash", "torus-2QoS", "dfsssp", "nue");
    private static final int MOST_TIERS = 8;

    private final OpenSmOptions options;
    private final PortCapabilities ports;
    private final Optional<Network> network;
    private final Diagnostics diagnostics;

    RoutingEngineRules(
            OpenSmOptions options, PortCapabilities ports, Optional<Network> network, Diagnostics diagnostics) {
        this.options = options;
        this.ports = ports;
        this.network = network;
        this.diagnostics = diagnostics;
    }

    void check() {
        options.find("routing_engine")
                .ifPresent(option -> Pattern.compile("[^, \\t=]+")
                        .matcher(option.text())
                        .results()
                        .forEach(word -> check(word.group(), option.value().part(word.start(), word.end()))));
    }

    private void check(String engine, SourceLocation place) {
        boolean hasRoots = options.find("root_guid_file").isPresent();
        if (OF_VENDORS.contains(engine)) {
            warn(place, "only NVIDIA's OpenSM has this engine; OpenSM 3.3 would not use it", "");
        } else if (!ENGINES.contains(engine)) {
            diagnostics.report(
                    Rule.ENGINE_FALLBACK,
                    place,
                    "OpenSM has no engine `" + engine + "`, and goes on without it",
                    Spelling.hint(engine, ENGINES));
        } else if (engine.equals("file") && options.find("lfts_file").isEmpty()) {
            diagnostics.report(
                    Rule.ENGINE_FALLBACK, place, "this engine has no tables to load", "name them with `lfts_file`");
        } else if (engine.equals("updn") && !hasRoots) {
            warn(
                    place,
                    "without roots this engine guesses them, and gives up where it cannot",
                    "name them with `root_guid_file`");
        } else if (engine.equals("ftree") && !hasRoots) {
            network.flatMap(RoutingEngineRules::flawOfTree)
                    .ifPresent(flaw -> diagnostics.report(
                            Rule.ENGINE_FALLBACK,
                            place,
                            "this engine needs a regular fat tree, but " + flaw,
                            "name the spines with `root_guid_file`, or use `updn`"));
        } else if (CHOOSING_LEVELS.contains(engine)) {
            checkLevels(engine, place);
        }
    }

    private void checkLevels(String engine, SourceLocation place) {
        if (engine.equals("torus-2QoS") && !options.isQosOn()) {
            diagnostics.report(Rule.ENGINE_FALLBACK, place, "this engine needs QoS", "write `qos TRUE`");
        } else if (ports.lanes() < 2 && !engine.equals("nue")) {
            diagnostics.report(
                    Rule.ENGINE_TAKES_LEVELS,
                    place,
                    "this engine breaks credit loops with further lanes, but only one operates",
                    "raise `max_op_vls`");
        } else if (options.isQosOn()
                && OpenSmOptions.PREFIXES.stream()
                        .anyMatch(prefix -> options.resolve(prefix, "sl2vl").isPresent())) {
            diagnostics.report(
                    Rule.ENGINE_TAKES_LEVELS,
                    place,
                    "this engine chooses each path's service level against deadlock, but the map gives the levels to classes of traffic",
                    "remove the `sl2vl` settings, or use an engine that needs one lane, such as `updn`");
        }
    }

    private static Optional<String> flawOfTree(Network network) {
        int[] tier = SwitchTiers.of(network);
        int top = IntStream.of(tier).max().orElseThrow();
        Optional<String> across = network.interSwitchLinks()
                .filter(port -> tier[network.switchOf(port)] == tier[network.neighbour(port)])
                .mapToObj(port -> network.linkName(port) + " stays within a tier")
                .findFirst();
        if (across.isPresent() || top == 0 || top >= MOST_TIERS) {
            return across.or(() -> Optional.of("it does not have 2 to " + MOST_TIERS + " tiers"));
        }
        IntFunction<List<Long>> groups = s -> network
                .linkedPorts(s)
                .filter(network::joinsSwitches)
                .map(network::neighbour)
                .boxed()
                .collect(Collectors.groupingBy(neighbour -> neighbour, Collectors.counting()))
                .entrySet()
                .stream()
                .map(group -> group.getValue() * (tier[group.getKey()] - tier[s]))
                .sorted()
                .toList();
        Map<Integer, Integer> firstOfTier = new HashMap<>();
        return IntStream.range(0, tier.length)
                .filter(s -> !groups.apply(s).equals(groups.apply(firstOfTier.computeIfAbsent(tier[s], any -> s))))
                .mapToObj(s -> "%s is cabled otherwise than %s"
                        .formatted(network.name(s), network.name(firstOfTier.getOrDefault(tier[s], s))))
                .findFirst();
    }

    private void warn(SourceLocation place, String message, String hint) {
        diagnostics.add(new Diagnostic(Rule.ENGINE_FALLBACK, Severity.WARNING, place, message, hint));
    }
}
