package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether the tables and the map that one kind of port gets fit each other. */
final class PortQosRules {
    private final OpenSmOptions options;
    private final PortKind kind;
    private final PortCapabilities ports;
    private final PortQosSettings program;
    private final Findings findings = new Findings();

    PortQosRules(OpenSmOptions options, PortKind kind, PortCapabilities hardware) {
        this.options = options;
        this.kind = kind;
        ports = hardware.under(options, kind);
        program = PortQosSettings.of(options, kind, hardware);
    }

    List<Diagnostic> check() {
        Optional<OptionLine> high = options.resolve(kind, "vlarb_high");
        Optional<OptionLine> low = options.resolve(kind, "vlarb_low");
        Optional<OptionLine> map = options.resolve(kind, "sl2vl");
        if (high.isPresent() != low.isPresent()) {
            findings.report(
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
                .or(() -> options.find("max_op_vls"))
                .map(OptionLine::place)
                .orElse(options.start());
        checkDropped(place);
        if (ports.lanes() > 1) {
            checkServed(map.filter(line -> !PortQosSettings.isDefault(line)).isPresent(), place);
            high.filter(line -> !PortQosSettings.isDefault(line))
                    .ifPresent(table -> checkUsed(program.tables().high(), table));
            low.filter(line -> !PortQosSettings.isDefault(line))
                    .ifPresent(table -> checkUsed(program.tables().low(), table));
            options.resolve(kind, "high_limit").ifPresent(this::checkLimit);
        }
        return findings.sorted();
    }

    /** Whether a level carries traffic whatever the applications ask for. */
    private boolean isInUse(int level) {
        return level == 0 || level == (options.number("sm_sl") & PortQosSettings.DROP);
    }

    private boolean isDropped(int level) {
        return program.map().get(level) == PortQosSettings.DROP;
    }

    /** A map that ends in lane 15 shuts off the levels that nobody uses. A gap among carried levels is seldom meant. */
    private void checkDropped(SourceLocation place) {
        String programmed = "OpenSM programs " + PortQosSettings.join(program.map());
        levels(level -> isInUse(level) && isDropped(level))
                .forEach(level -> findings.report(
                        Rule.DISCARDED_LEVEL,
                        place,
                        "level %d, %s, maps to lane 15, so its packets are discarded"
                                .formatted(level, level == 0 ? "the default of all traffic" : "the subnet manager's"),
                        programmed));
        List<Integer> carried = levels(level -> !isDropped(level));
        List<Integer> gaps = levels(
                level -> isDropped(level) && !isInUse(level) && carried.stream().anyMatch(other -> other > level));
        if (!gaps.isEmpty()) {
            findings.warn(
                    Rule.DISCARDED_LEVEL,
                    place,
                    "lane 15 discards the packets of %s, while those of %s are carried"
                            .formatted(QosOptionRules.named("level", gaps), QosOptionRules.named("level", carried)),
                    programmed);
        }
    }

    /** Of OpenSM's default map, nobody may use the other levels, so those are a warning. */
    private void checkServed(boolean mapIsStated, SourceLocation place) {
        List<Integer> stuck = levels(level -> !isDropped(level) && !program.carries(level, ports));
        if (!stuck.isEmpty()) {
            findings.report(
                    Rule.UNSERVED_LANE,
                    mapIsStated || stuck.stream().anyMatch(this::isInUse),
                    place,
                    "neither table gives weight to %s, so %s would never be sent"
                            .formatted(
                                    QosOptionRules.named(
                                            "lane",
                                            stuck.stream()
                                                    .map(program.map()::get)
                                                    .toList()),
                                    QosOptionRules.named("level", stuck)),
                    "OpenSM programs high %s, low %s and the map %s"
                            .formatted(
                                    PortQosSettings.format(program.tables().high()),
                                    PortQosSettings.format(program.tables().low()),
                                    PortQosSettings.join(program.map())));
        }
    }

    private static List<Integer> levels(IntPredicate chosen) {
        return IntStream.range(0, PortQosSettings.LEVELS).filter(chosen).boxed().toList();
    }

    private void checkUsed(List<ArbitrationTables.Slot> table, OptionLine option) {
        List<Integer> idle =
                weighted(table).filter(lane -> !program.map().contains(lane)).toList();
        if (!idle.isEmpty()) {
            findings.report(
                    Rule.UNUSED_LANE,
                    option.place(),
                    "this gives weight to " + QosOptionRules.named("lane", idle) + ", but no level maps there",
                    "");
        }
    }

    private void checkLimit(OptionLine limit) {
        ArbitrationTables tables = program.tables();
        List<Integer> high =
                weighted(tables.high()).filter(program.map()::contains).toList();
        List<Integer> lowOnly = weighted(tables.low())
                .filter(lane -> program.map().contains(lane) && !high.contains(lane))
                .toList();
        if (tables.highLimit() == ArbitrationTables.UNLIMITED && !high.isEmpty() && !lowOnly.isEmpty()) {
            findings.report(
                    Rule.LOW_TABLE_STARVES,
                    limit.place(),
                    "with no high limit, %s can fill a link and starve %s"
                            .formatted(QosOptionRules.named("lane", high), QosOptionRules.named("lane", lowOnly)),
                    "write a limit below 255");
        }
    }

    private static Stream<Integer> weighted(List<ArbitrationTables.Slot> table) {
        return table.stream().filter(slot -> slot.weight() > 0).map(ArbitrationTables.Slot::lane);
    }
}
