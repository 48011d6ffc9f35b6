package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what OpenSM would program on adapters and switches as a {@code qos}. */
final class QosImport {
    private final OpenSmOptions options;
    private final Diagnostics diagnostics;
    private final PortCapabilities ports;
    private final PortQosSettings hosts;
    private final PortQosSettings switches;

    QosImport(OpenSmOptions options, Diagnostics diagnostics) {
        this.options = options;
        this.diagnostics = diagnostics;
        ports = PortCapabilities.USUAL.under(options, PortKind.ADAPTER);
        hosts = PortQosSettings.of(options, PortKind.ADAPTER, PortCapabilities.USUAL);
        switches = PortQosSettings.of(options, PortKind.SWITCH, PortCapabilities.USUAL);
    }

    String print(Path file) {
        if (!options.hasQos()) {
            throw diagnostics.reject(
                    Rule.MISSING_PROPERTY,
                    options.start(),
                    "this file has no QoS settings",
                    "a fabric without a `qos` has one lane for all traffic");
        }
        requireExpressible();
        reportCaveats();
        Map<Boolean, List<Integer>> levels = IntStream.range(0, PortQosSettings.LEVELS)
                .boxed()
                .collect(Collectors.partitioningBy(
                        level -> hosts.carries(level, ports) && switches.carries(level, ports)));
        List<Integer> carried = levels.getOrDefault(true, List.of());
        if (carried.isEmpty()) {
            throw diagnostics.reject(
                    Rule.UNSERVED_LANE, options.start(), "with these settings no level is ever sent", "");
        }
        Set<Integer> lanes =
                new TreeSet<>(carried.stream().map(hosts.map()::get).toList());
        Stream.of(hosts.tables(), switches.tables())
                .flatMap(tables -> Stream.concat(tables.high().stream(), tables.low().stream()))
                .filter(slot -> slot.weight() > 0)
                .forEach(slot -> lanes.add(slot.lane()));
        return OpenSmTemplates.qos(
                file, ports, options.isQosOn(), lanes, carried, levels.getOrDefault(false, List.of()), hosts, switches);
    }

    private void requireExpressible() {
        if (!hosts.map().equals(switches.map())) {
            throw unsupported(
                    "qos_(ca|swe)_sl2vl", "adapters and switches map the levels differently, and a model has one map");
        }
        if (!switches.equals(PortQosSettings.of(options, PortKind.BETWEEN_SWITCHES, PortCapabilities.USUAL))) {
            throw unsupported(
                    "qos_sw2sw_(?!max_vls).*|max_op_vls_(ca|sw)",
                    "ports between switches get other tables or another map than those that face adapters, and an imported qos has one set for all switch ports");
        }
    }

    private RejectedException unsupported(String keys, String message) {
        SourceLocation place = options.all().stream()
                .filter(line ->
                        line.name().matches(keys) && options.find(line.name()).equals(Optional.of(line)))
                .map(OptionLine::key)
                .findFirst()
                .orElse(options.start());
        return diagnostics.reject(Rule.UNSUPPORTED_SETTING, place, message, "");
    }

    private void reportCaveats() {
        Stream.of(PortKind.SWITCH_PORT_0, PortKind.ROUTER)
                .flatMap(kind -> options.under(kind.prefix()))
                .forEach(option -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        option.key(),
                        "a model has no traffic at routers or at a switch's port 0, so this setting is left out",
                        ""));
        if (!options.isForNvidia() && options.line("max_op_vls").isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    options.start(),
                    "this file does not set `max_op_vls`, so the model has the open-source OpenSM's " + ports.lanes()
                            + " lanes",
                    "NVIDIA's OpenSM operates 2 by default; write `max_op_vls 2` for that");
        }
    }
}
