package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.rule.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        ports = PortCapabilities.USUAL.under(options);
        hosts = PortQosSettings.of(options, "qos_ca_", ports);
        switches = PortQosSettings.of(options, "qos_swe_", ports);
    }

    String print(Path file) {
        if (!options.isQosOn() && options.firstQosSetting().isEmpty()) {
            throw diagnostics.reject(
                    Rule.MISSING_PROPERTY,
                    options.start(),
                    "this file has no QoS settings",
                    "a fabric without a `qos` has one lane for all traffic");
        }
        if (!hosts.map().equals(switches.map())) {
            throw diagnostics.reject(
                    Rule.UNSUPPORTED_SETTING,
                    options.under("qos_ca_", "qos_swe_")
                            .filter(option -> option.name().endsWith("sl2vl"))
                            .findFirst()
                            .orElseThrow()
                            .key(),
                    "adapters and switches map the levels differently, and a model has one map",
                    "");
        }
        options.under("qos_sw0_", "qos_rtr_")
                .findFirst()
                .ifPresent(option -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        option.key(),
                        "a model has no routers and no traffic at a switch's port 0, so their settings are left out",
                        ""));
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
}
