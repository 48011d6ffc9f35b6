package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the QoS options of an opensm.conf do together, on each kind of port. */
final class QosOptionRules {

    private final OpenSmOptions options;
    private final PortCapabilities hardware;
    private final Findings findings;

    QosOptionRules(OpenSmOptions options, PortCapabilities hardware, Findings findings) {
        this.options = options;
        this.hardware = hardware;
        this.findings = findings;
    }

    /** With QoS off, the rest is checked as if it were on. */
    void check() {
        checkLaneCount();
        if (options.qosSettings().isEmpty()) {
            return;
        }
        if (!options.isQosOn()) {
            findings.report(
                    Rule.QOS_OFF,
                    !options.qosSettings().stream().allMatch(QosOptionRules::asksForNothing),
                    options.line("qos")
                            .map(OptionLine::place)
                            .orElse(options.qosSettings().get(0).key()),
                    "QoS is off, so OpenSM programs none of the `qos_` settings",
                    "write `qos TRUE`, even if OpenSM is started with -Q"
                            + (options.line("qos").isEmpty() ? " or is NVIDIA's, which has QoS on by default" : ""));
        }
        checkHiding();
        checkPorts();
        checkPriorities();
    }

    /** Older versions of OpenSM write their defaults out in the file that they create. */
    private static boolean asksForNothing(OptionLine line) {
        return QosListRules.isList(line)
                ? PortQosSettings.isDefault(line)
                : line.number() == (line.name().endsWith("max_vls") ? PortQosSettings.DROP : 0);
    }

    /** A finding that holds for every kind of port is given once. Any other names its kinds. */
    private void checkPorts() {
        List<PortKind> kinds = PortKind.of(options);
        Map<List<Object>, Diagnostic> first = new LinkedHashMap<>();
        Map<List<Object>, List<String>> where = new HashMap<>();
        for (PortKind kind : kinds) {
            for (Diagnostic found : new PortQosRules(options, kind, hardware).check()) {
                List<Object> same = List.of(found.place(), found.message());
                first.putIfAbsent(same, found);
                where.computeIfAbsent(same, any -> new ArrayList<>()).add(kind.title());
            }
        }
        first.forEach((same, found) -> {
            List<String> titles = where.getOrDefault(same, List.of());
            String on = titles.size() == kinds.size() ? "" : "on " + String.join(" and ", titles) + ", ";
            findings.report(found.rule(), found.isError(), found.place(), on + found.message(), found.hint());
        });
    }

    private void checkLaneCount() {
        int lanes = hardware.under(options, PortKind.ADAPTER).lanes();
        List<OptionLine> counts = options.qosSettings().stream()
                .filter(line -> line.name().endsWith("_max_vls"))
                .toList();
        counts.stream()
                .filter(count -> count.number() < PortQosSettings.DROP && count.number() != lanes)
                .forEach(count -> findings.report(
                        Rule.LANE_COUNT,
                        count.place(),
                        "this has no effect: " + lanes + " lanes operate",
                        "`max_op_vls` sets their number, by a code: 1, 2, 3, 4 and 5 mean 1, 2, 4, 8 and 15"));
        options.find("max_op_vls")
                .filter(code -> code.number() == 4 && counts.isEmpty())
                .ifPresent(code -> findings.report(
                        Rule.LANE_COUNT,
                        code.place(),
                        "this is a code, and means 8 lanes",
                        "write 3 for 4 lanes, or confirm it with `qos_max_vls 8`"));
    }

    private void checkHiding() {
        for (String suffix : OpenSmOptions.SUFFIXES) {
            options.find(OpenSmOptions.GENERAL + suffix)
                    .ifPresent(general -> Stream.of(PortKind.values())
                            .flatMap(kind -> options.find(kind.prefix() + suffix).stream())
                            .filter(specific -> !specific.text().equals(general.text()))
                            .forEach(specific -> findings.report(
                                    Rule.OVERRIDDEN_OPTION,
                                    specific.key(),
                                    "on these ports this hides `%s` of line %d"
                                            .formatted(
                                                    general.name(),
                                                    general.key().line()),
                                    "")));
        }
    }

    private void checkPriorities() {
        List<PortKind> kinds = Stream.of(PortKind.values())
                .filter(kind -> kind.carriesTraffic(options))
                .toList();
        List<PortQosSettings> programs = kinds.stream()
                .map(kind -> PortQosSettings.of(options, kind, hardware))
                .toList();
        List<Integer> differing = IntStream.range(0, PortQosSettings.LEVELS)
                .filter(level -> programs.stream()
                                .filter(program -> program.map().get(level) != PortQosSettings.DROP)
                                .map(program -> ArbitrationTables.weight(
                                                program.tables().high(),
                                                program.map().get(level))
                                        > 0)
                                .distinct()
                                .count()
                        > 1)
                .boxed()
                .toList();
        kinds.stream()
                .flatMap(kind -> options.under(kind.prefix()))
                .filter(option -> !differing.isEmpty() && option.name().matches(".*(vlarb_high|sl2vl)"))
                .findFirst()
                .ifPresent(option -> findings.report(
                        Rule.PRIORITIES_DIFFER,
                        option.key(),
                        "the ports of a route differ on whether the high table serves " + named("level", differing),
                        "priority is lost on a part of each route"));
    }

    /** Such as "lane 3" or "lanes 1, 3..7". */
    static String named(String noun, List<Integer> numbers) {
        List<Integer> sorted = numbers.stream().distinct().sorted().toList();
        return noun
                + (sorted.size() == 1 ? " " : "s ")
                + new Value.Selection("", sorted)
                        .toString()
                        .replaceAll("[\\[\\]]", "")
                        .replace("..", " to ");
    }
}
