package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.opensm.options.NvidiaKeys;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
        return fabric.flatMap(plan -> switch (engine) {
                    case "ftree" -> ofFtree(word, plan);
                    case "updn" -> ofUpdn(plan);
                    default -> Optional.<EngineRefusal>empty();
                })
                .map(refusal -> new EngineRefusal(
                        "`" + engine + "` refuses this fabric: " + refusal.reason(), refusal.advice(), false));
    }

    private Optional<EngineRefusal> ofUpdn(FabricPlan plan) {
        if (options.find("root_guid_file").isPresent()) {
            return guidFiles
                    .nodes("root_guid_file", plan)
                    .filter(roots -> roots.stream()
                            .noneMatch(node -> node < plan.network().switches()))
                    .map(none -> new EngineRefusal(
                            "`root_guid_file` names none of its switches", "list the spines' GUIDs there", false));
        }
        return UpdnRoots.canBeGuessed(plan.network())
                ? Optional.empty()
                : Optional.of(new EngineRefusal(
                        "it finds no root, which is a switch with nearly all hosts at one distance",
                        "name the roots with `root_guid_file`",
                        false));
    }

    private Optional<EngineRefusal> ofFtree(SourceLocation word, FabricPlan plan) {
        Optional<Set<Integer>> roots = guidFiles.nodes("root_guid_file", plan);
        Optional<Set<Integer>> compute = guidFiles.nodes("cn_guid_file", plan);
        Optional<Set<Integer>> io = guidFiles.nodes("io_guid_file", plan);
        if (roots.isEmpty() || compute.isEmpty() || io.isEmpty()) {
            return Optional.empty();
        }
        FtreeConditions tree = new FtreeConditions(
                plan,
                roots.filter(any -> options.find("root_guid_file").isPresent()),
                options.find("cn_guid_file").isPresent()
                        ? compute.get()::contains
                        : node -> !io.get().contains(node));
        Optional<EngineRefusal> refusal = tree.refusal();
        List<String> cables = tree.cablesBetweenLeaves();
        if (refusal.isEmpty() && !cables.isEmpty()) {
            findings.report(
                    Rule.MISSING_ROUTE,
                    !options.isForNvidia(),
                    word,
                    "`ftree` logs success, but can leave hosts without any route where a cable joins two leaves: "
                            + String.join(", ", cables),
                    "remove each such cable, or use `updn`");
        }
        return refusal;
    }
}
