package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.rule.Rule;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Whether the engines that avoid credit loops by service levels get the lanes for that. See OpenSM's {@code doc/current-routing.txt}. */
final class EngineLaneRules {
    private final OpenSmOptions options;
    private final PortCapabilities hardware;
    private final int lanes;
    private final Findings findings;

    EngineLaneRules(OpenSmOptions options, PortCapabilities hardware, Findings findings) {
        this.options = options;
        this.hardware = hardware;
        this.findings = findings;
        lanes = hardware.under(options, PortKind.BETWEEN_SWITCHES).lanes();
    }

    void check() {
        RoutingEngineRules.listed(options).forEach(word -> {
            switch (word.text()) {
                case "lash", "dfsssp" -> checkNeedingLanes(word);
                case "nue" -> checkLayers(word, nueLayers());
                case "torus-2QoS" -> checkTorus(word);
                default -> {}
            }
        });
    }

    /** 0 asks for all the lanes. */
    private int nueLayers() {
        long asked = options.number("nue_max_num_vls");
        return asked == 0 ? lanes : (int) Math.min(asked, lanes);
    }

    /** How many lanes these need depends on their routes, and one is enough for some fabrics. */
    private void checkNeedingLanes(SourceLocation word) {
        if (lanes == 1) {
            findings.warn(
                    Rule.ENGINE_TAKES_LEVELS,
                    word,
                    "this engine breaks credit loops with further lanes, but only one operates, so it gives up on most fabrics",
                    "raise `max_op_vls`, or use `nue`");
        }
        checkLayers(word, lanes);
    }

    /** Each layer of routes has a level, from 0 upwards, and needs a lane to itself. */
    private void checkLayers(SourceLocation word, int layers) {
        if (layers < 2) {
            return;
        }
        if (!options.isQosOn()) {
            findings.warn(
                    Rule.ENGINE_TAKES_LEVELS,
                    word,
                    "this engine chooses each path's service level against deadlock, but with QoS off nothing maps those to lanes",
                    "write `qos TRUE`");
            return;
        }
        List<Integer> map = PortQosSettings.of(options, PortKind.BETWEEN_SWITCHES, hardware)
                .map()
                .subList(0, layers);
        List<Integer> merged = IntStream.range(0, layers)
                .filter(level ->
                        map.get(level) == PortQosSettings.DROP || Collections.frequency(map, map.get(level)) > 1)
                .boxed()
                .toList();
        if (!merged.isEmpty()) {
            findings.report(
                    Rule.ENGINE_TAKES_LEVELS,
                    word,
                    "this engine chooses among levels 0 to %d against deadlock, but the map gives no lane of its own to %s"
                            .formatted(layers - 1, QosOptionRules.named("level", merged)),
                    "map those levels to lanes one to one, or use an engine that needs one lane, such as `updn`");
        }
    }

    private void checkTorus(SourceLocation word) {
        if (lanes == 1) {
            findings.report(
                    Rule.ENGINE_TAKES_LEVELS,
                    word,
                    "this engine breaks credit loops with further lanes, but only one operates",
                    "raise `max_op_vls`");
        }
        options.qosSettings().stream()
                .filter(line -> options.isQosOn() && line.name().endsWith("sl2vl") && !PortQosSettings.isDefault(line))
                .forEach(line -> findings.report(
                        Rule.ENGINE_TAKES_LEVELS,
                        line.key(),
                        "`torus-2QoS` writes its own maps against deadlock, and ignores this one",
                        "remove it"));
    }
}
