package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the QoS options of an opensm.conf do together, on each kind of port. */
final class QosOptionRules {
    private static final List<String> ALWAYS_PRESENT = List.of("qos_ca_", "qos_swe_");

    private final OpenSmOptions options;
    private final PortCapabilities ports;
    private final Diagnostics diagnostics;

    QosOptionRules(OpenSmOptions options, PortCapabilities ports, Diagnostics diagnostics) {
        this.options = options;
        this.ports = ports;
        this.diagnostics = diagnostics;
    }

    /** With QoS off, the rest is checked as if it were on. */
    void check() {
        checkLaneCount();
        if (options.firstQosSetting().isEmpty()) {
            return;
        }
        if (!options.isQosOn()) {
            diagnostics.report(
                    Rule.QOS_OFF,
                    options.find("qos")
                            .map(OpenSmOptions.Option::place)
                            .orElse(options.firstQosSetting().get().key()),
                    "QoS is off, so OpenSM programs none of the `qos_` settings",
                    "write `qos TRUE`, even if OpenSM is started with -Q");
        }
        checkHiding();
        OpenSmOptions.PREFIXES.stream()
                .filter(prefix -> ALWAYS_PRESENT.contains(prefix)
                        || options.under(prefix).findAny().isPresent())
                .forEach(prefix -> check(prefix, PortQosSettings.of(options, prefix, ports)));
        checkPriorities();
    }

    private void checkLaneCount() {
        List<OpenSmOptions.Option> counts = options.all().stream()
                .filter(option -> OpenSmKeys.ALL.contains(option.name())
                        && option.name().endsWith("_max_vls")
                        && options.counts(option)
                        && !option.isUnset())
                .toList();
        counts.stream()
                .filter(count ->
                        count.number() > 0 && count.number() < PortQosSettings.DROP && count.number() != ports.lanes())
                .forEach(count -> diagnostics.report(
                        Rule.LANE_COUNT,
                        count.place(),
                        "this has no effect: " + ports.lanes() + " lanes operate",
                        "`max_op_vls` sets their number, by a code: 1, 2, 3, 4 and 5 mean 1, 2, 4, 8 and 15"));
        options.find("max_op_vls")
                .filter(code -> code.number() == 4 && counts.isEmpty())
                .ifPresent(code -> diagnostics.report(
                        Rule.LANE_COUNT,
                        code.place(),
                        "this is a code, and means 8 lanes",
                        "write 3 for 4 lanes, or confirm it with `qos_max_vls 8`"));
    }

    private void checkHiding() {
        for (String suffix : OpenSmOptions.SUFFIXES) {
            options.find(OpenSmOptions.GENERAL + suffix)
                    .ifPresent(general -> OpenSmOptions.PREFIXES.stream()
                            .flatMap(prefix -> options.find(prefix + suffix).stream())
                            .filter(specific -> !specific.text().equals(general.text()))
                            .forEach(specific -> diagnostics.report(
                                    Rule.OVERRIDDEN_OPTION,
                                    specific.key(),
                                    "on these ports this hides `%s` of line %d"
                                            .formatted(
                                                    general.name(),
                                                    general.key().line()),
                                    "")));
        }
    }

    private void check(String prefix, PortQosSettings program) {
        Optional<OpenSmOptions.Option> high = options.resolve(prefix, "vlarb_high");
        Optional<OpenSmOptions.Option> low = options.resolve(prefix, "vlarb_low");
        Optional<OpenSmOptions.Option> map = options.resolve(prefix, "sl2vl");
        if (high.isPresent() != low.isPresent()) {
            diagnostics.report(
                    Rule.DEFAULT_TABLE,
                    high.or(() -> low).orElseThrow().key(),
                    high.isPresent()
                            ? "the low table keeps its default, "
                                    + PortQosSettings.format(program.tables().low())
                            : "the high table keeps its default, 0:4, which favours lane 0",
                    "set it too; `0:0` is an empty table");
        }
        SourceLocation place = map.or(() -> low)
                .or(() -> high)
                .map(OpenSmOptions.Option::place)
                .or(() -> options.find("max_op_vls").map(OpenSmOptions.Option::place))
                .orElse(options.start());
        checkDropped(program, place);
        if (ports.lanes() > 1) {
            checkServed(program, map.isPresent(), place);
            high.ifPresent(table -> checkUsed(program.tables().high(), program, table));
            low.ifPresent(table -> checkUsed(program.tables().low(), program, table));
            options.resolve(prefix, "high_limit").ifPresent(limit -> checkLimit(program, limit));
        }
    }

    /** Levels that carry traffic whatever the applications ask for. */
    private IntStream levelsInUse() {
        return IntStream.of(
                0,
                options.find("sm_sl")
                                .map(OpenSmOptions.Option::number)
                                .orElse(0L)
                                .intValue()
                        & PortQosSettings.DROP);
    }

    private void checkDropped(PortQosSettings program, SourceLocation place) {
        levelsInUse()
                .filter(level -> program.map().get(level) == PortQosSettings.DROP)
                .findFirst()
                .ifPresent(level -> diagnostics.report(
                        Rule.DISCARDED_LEVEL,
                        place,
                        "level %d, %s, maps to lane 15, so its packets are discarded"
                                .formatted(level, level == 0 ? "the default of all traffic" : "the subnet manager's"),
                        "OpenSM programs " + PortQosSettings.join(program.map())));
    }

    /** Of OpenSM's default map, nobody may use the other levels, so those are a warning. */
    private void checkServed(PortQosSettings program, boolean mapIsStated, SourceLocation place) {
        IntPredicate stuck =
                level -> program.map().get(level) != PortQosSettings.DROP && !program.carries(level, ports);
        List<Integer> levels =
                IntStream.range(0, PortQosSettings.LEVELS).filter(stuck).boxed().toList();
        if (!levels.isEmpty()) {
            diagnostics.add(new Diagnostic(
                    Rule.UNSERVED_LANE,
                    mapIsStated || levelsInUse().anyMatch(stuck) ? Severity.ERROR : Severity.WARNING,
                    place,
                    "neither table gives weight to %s, so %s would never be sent"
                            .formatted(
                                    named(
                                            "lane",
                                            levels.stream()
                                                    .map(program.map()::get)
                                                    .toList()),
                                    named("level", levels)),
                    "OpenSM programs high %s, low %s and the map %s"
                            .formatted(
                                    PortQosSettings.format(program.tables().high()),
                                    PortQosSettings.format(program.tables().low()),
                                    PortQosSettings.join(program.map()))));
        }
    }

    private void checkUsed(List<ArbitrationTables.Slot> table, PortQosSettings program, OpenSmOptions.Option option) {
        List<Integer> idle =
                weighted(table).filter(lane -> !program.map().contains(lane)).toList();
        if (!idle.isEmpty()) {
            diagnostics.report(
                    Rule.UNUSED_LANE,
                    option.place(),
                    "this gives weight to " + named("lane", idle) + ", but no level maps there",
                    "");
        }
    }

    private void checkLimit(PortQosSettings program, OpenSmOptions.Option limit) {
        ArbitrationTables tables = program.tables();
        List<Integer> high =
                weighted(tables.high()).filter(program.map()::contains).toList();
        List<Integer> lowOnly = weighted(tables.low())
                .filter(lane -> program.map().contains(lane) && !high.contains(lane))
                .toList();
        if (tables.highLimit() == ArbitrationTables.UNLIMITED && !high.isEmpty() && !lowOnly.isEmpty()) {
            diagnostics.report(
                    Rule.LOW_TABLE_STARVES,
                    limit.place(),
                    "with no high limit, %s can fill a link and starve %s"
                            .formatted(named("lane", high), named("lane", lowOnly)),
                    "write a limit below 255");
        }
    }

    private void checkPriorities() {
        List<Set<Integer>> favoured = ALWAYS_PRESENT.stream()
                .map(prefix -> PortQosSettings.of(options, prefix, ports))
                .map(program -> IntStream.range(0, PortQosSettings.LEVELS)
                        .filter(level -> ArbitrationTables.weight(
                                        program.tables().high(), program.map().get(level))
                                > 0)
                        .boxed()
                        .collect(Collectors.toSet()))
                .toList();
        List<Integer> differing = IntStream.range(0, PortQosSettings.LEVELS)
                .filter(level ->
                        favoured.get(0).contains(level) != favoured.get(1).contains(level))
                .boxed()
                .toList();
        options.under(ALWAYS_PRESENT.toArray(String[]::new))
                .filter(option -> !differing.isEmpty() && option.name().matches(".*(vlarb_high|sl2vl)"))
                .findFirst()
                .ifPresent(option -> diagnostics.report(
                        Rule.PRIORITIES_DIFFER,
                        option.key(),
                        "adapters and switches differ on whether the high table serves " + named("level", differing),
                        "priority is lost on a part of each route"));
    }

    private static Stream<Integer> weighted(List<ArbitrationTables.Slot> table) {
        return table.stream().filter(slot -> slot.weight() > 0).map(ArbitrationTables.Slot::lane);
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
