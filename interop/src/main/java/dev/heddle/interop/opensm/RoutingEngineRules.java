package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.opensm.options.NvidiaKeys;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.plan.FabricPlan;
import dev.heddle.routing.opensm.FabricRefusal;
import dev.heddle.routing.opensm.FtreeConditions;
import dev.heddle.routing.opensm.ManagerOptions;
import dev.heddle.routing.opensm.OpenSmEngine;
import dev.heddle.routing.opensm.SubnetGraph;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which routing engine OpenSM would use. It tries those of its list in turn, then minhop, and says little about it. */
final class RoutingEngineRules {
    private static final String NO_FALLBACK = "no_fallback";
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
            NO_FALLBACK);

    private final OpenSmOptions options;
    private final Optional<FabricPlan> fabric;
    private final GuidFiles guidFiles;
    private final Findings findings;

    RoutingEngineRules(OpenSmOptions options, Optional<FabricPlan> fabric, GuidFiles guidFiles, Findings findings) {
        this.options = options;
        this.fabric = fabric.filter(plan -> isConnected(plan.network()));
        this.guidFiles = guidFiles;
        this.findings = findings;
        if (this.fabric.isEmpty() && fabric.isPresent()) {
            listed(options)
                    .filter(word -> word.text().matches("ftree|updn"))
                    .forEach(word -> findings.warn(
                            Rule.ENGINE_FALLBACK,
                            word,
                            "the model's switches are not all connected, so Heddle cannot tell whether this engine accepts them",
                            "OpenSM sees only the part that it runs in"));
        }
    }

    private static boolean isConnected(Network network) {
        return IntStream.of(SwitchTiers.from(network, s -> s == 0)).noneMatch(distance -> distance == Network.NONE);
    }

    static Stream<SourceLocation> listed(OpenSmOptions options) {
        return options.find("routing_engine").stream()
                .flatMap(OptionLine::words)
                .filter(word -> !word.text().equals("="));
    }

    /** The engines behind the first that does not refuse are checked only against the other options. */
    void check() {
        Map<SourceLocation, EngineRefusal> refused = new LinkedHashMap<>();
        Optional<String> used = Optional.empty();
        for (SourceLocation word :
                listed(options).filter(one -> !one.text().equals(NO_FALLBACK)).toList()) {
            Optional<EngineRefusal> refusal = byOptions(word.text());
            if (used.isPresent()) {
                refusal.ifPresent(found -> findings.warn(Rule.ENGINE_FALLBACK, word, found.reason(), found.advice()));
            } else {
                refusal.or(() -> byFabric(word)).ifPresent(found -> refused.put(word, found));
                used = refused.containsKey(word) ? used : Optional.of(word.text());
            }
        }
        boolean hasStandIn = used.isPresent();
        String outcome = used.or(() -> Optional.of("minhop")
                        .filter(any ->
                                listed(options).noneMatch(word -> word.text().equals(NO_FALLBACK))))
                .map(engine -> "OpenSM takes `" + engine + "` instead")
                .orElse("with `no_fallback`, nothing routes the subnet");
        // NVIDIA's engines of these names may accept more than the open-source ones.
        refused.forEach((word, refusal) -> findings.report(
                Rule.ENGINE_FALLBACK,
                !isKnown(word.text()) || (!options.isForNvidia() && (refusal.onAnyFabric() || !hasStandIn)),
                word,
                refusal.reason() + "; " + outcome,
                refusal.advice()));
    }

    private static boolean isKnown(String engine) {
        return ENGINES.contains(engine) || NvidiaKeys.ENGINES.contains(engine);
    }

    private Optional<EngineRefusal> byOptions(String engine) {
        if (!isKnown(engine)) {
            List<String> known = options.isForNvidia()
                    ? Stream.concat(ENGINES.stream(), NvidiaKeys.ENGINES.stream())
                            .toList()
                    : ENGINES;
            return Optional.of(
                    new EngineRefusal("OpenSM has no engine `" + engine + "`", Spelling.hint(engine, known), true));
        }
        if (engine.equals("ftree") && options.number("lmc") > 0) {
            return Optional.of(
                    new EngineRefusal("`ftree` refuses any `lmc` above 0", "write `lmc 0`, or use `updn`", true));
        }
        if (engine.equals("torus-2QoS") && !options.isQosOn()) {
            return Optional.of(new EngineRefusal("`torus-2QoS` needs QoS", "write `qos TRUE`", true));
        }
        return Optional.empty();
    }

    private Optional<EngineRefusal> byFabric(SourceLocation word) {
        String engine = word.text();
        if (engine.equals("file")
                && options.find("lfts_file").isEmpty()
                && options.find("lid_matrix_dump_file").isEmpty()) {
            findings.report(
                    Rule.ENGINE_FALLBACK,
                    word,
                    "this engine has no tables to load, so it computes those of `minhop`",
                    "name them with `lfts_file`");
        } else if (engine.equals("updn")
                && fabric.isEmpty()
                && options.find("root_guid_file").isEmpty()) {
            findings.warn(
                    Rule.ENGINE_FALLBACK,
                    word,
                    "without roots this engine guesses them, and gives up where it cannot",
                    "name them with `root_guid_file`, or check with `--on MODEL`");
        }
        return OpenSmEngine.named(engine)
                .flatMap(known ->
                        fabric.flatMap(plan -> graph(known, plan)).flatMap(graph -> refusal(known, graph, word)));
    }

    /** The fabric with the files of GUIDs that an engine reads. Empty, after a finding, if one of them cannot be told. */
    private Optional<SubnetGraph> graph(OpenSmEngine engine, FabricPlan plan) {
        boolean isFtree = engine == OpenSmEngine.FTREE;
        Optional<Set<Integer>> unread = Optional.of(Set.of());
        Optional<Set<Integer>> roots =
                isFtree || engine == OpenSmEngine.UPDN ? guidFiles.nodes("root_guid_file", plan) : unread;
        Optional<Set<Integer>> compute = isFtree ? guidFiles.nodes("cn_guid_file", plan) : unread;
        Optional<Set<Integer>> io = isFtree ? guidFiles.nodes("io_guid_file", plan) : unread;
        if (roots.isEmpty() || compute.isEmpty() || io.isEmpty()) {
            return Optional.empty();
        }
        Network network = plan.network();
        IntPredicate computes = options.find("cn_guid_file").isPresent()
                ? compute.get()::contains
                : node -> !io.get().contains(node);
        ManagerOptions manager = new ManagerOptions(
                plan.identities()::guid,
                roots.filter(any -> options.find("root_guid_file").isPresent()),
                endpoint -> computes.test(network.node(network.endpointPort(endpoint))),
                0);
        return SubnetGraph.partsOf(network, manager).stream().findFirst();
    }

    private Optional<EngineRefusal> refusal(OpenSmEngine engine, SubnetGraph graph, SourceLocation word) {
        Optional<FabricRefusal> refusal = engine.refusal(graph);
        if (refusal.isEmpty() && engine == OpenSmEngine.FTREE) {
            new FtreeConditions(graph)
                    .cablesBetweenLeaves()
                    .ifPresent(message -> findings.report(
                            Rule.MISSING_ROUTE,
                            !options.isForNvidia(),
                            word,
                            message,
                            "remove each such cable, or use `updn`"));
        }
        return refusal.map(found -> new EngineRefusal(found.describe(engine), found.optionsAdvice(), false));
    }
}
