package dev.heddle.infiniband.capacity;

import static java.util.Objects.requireNonNull;

import dev.heddle.catalog.Parameter;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.LaneDemand;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.infiniband.qos.PortArbitration;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.infiniband.qos.TrafficClass;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Mistakes in the tables of one kind of port. What {@code auto} filled in is not questioned. */
final class ArbitrationTableRules {

    private static final double SHARE_TOLERANCE = 0.05;

    private final Qos qos;
    private final PortArbitration.PortKind kind;
    private final ArbitrationTables tables;
    private final List<LaneDemand> needs;
    private final String port;
    private final ProblemSite site;

    ArbitrationTableRules(
            Subnet subnet,
            PortArbitration.PortKind kind,
            ArbitrationTables tables,
            List<LaneDemand> needs,
            ProblemSite qosSite) {
        this.qos = subnet.qos();
        this.kind = kind;
        this.tables = tables;
        this.needs = needs;
        this.port = subnet.network()
                .portName(requireNonNull(subnet.arbitration().kinds().get(kind)).get(0));
        this.site = qosSite;
    }

    void check() {
        List<Runnable> rules = new ArrayList<>(List.of(
                () -> checkTable(tables.high(), kind.highFrom(), QosSchema.HIGH),
                () -> checkTable(tables.low(), kind.lowFrom(), QosSchema.LOW),
                this::checkLimit));
        IntStream.range(0, qos.levels().size()).forEach(level -> rules.add(() -> checkServed(level)));
        ProblemSite.checkAll(rules);
    }

    /** Compares the stated tables of hosts with those of switches. */
    static void checkPriorities(Subnet subnet, SubnetTables subnetTables, ProblemSite qosSite) {
        List<Qos.Level> levels = subnet.qos().levels();
        for (int i = 0; i < levels.size() && !subnet.qos().auto(); i++) {
            int lane = levels.get(i).lane();
            Map<Boolean, Set<Boolean>> highOnHosts = subnet.network()
                    .linkedPorts()
                    .boxed()
                    .collect(Collectors.partitioningBy(
                            subnet.network()::isEndpoint,
                            Collectors.mapping(
                                    port -> ArbitrationTables.weight(
                                                    subnetTables
                                                            .tables(subnet.arbitration()
                                                                    .kind(port))
                                                            .high(),
                                                    lane)
                                            > 0,
                                    Collectors.toSet())));
            Set<Boolean> hosts = highOnHosts.getOrDefault(true, Set.of());
            if (hosts.size() == 1 && highOnHosts.getOrDefault(false, Set.of()).equals(Set.of(!hosts.contains(true)))) {
                QosSchema.LEVELS
                        .in(qosSite)
                        .at(i)
                        .report(
                                Rule.PRIORITIES_DIFFER,
                                "`%s` is in the high table of %s only"
                                        .formatted(levels.get(i).name(), hosts.contains(true) ? "hosts" : "switches"),
                                "it loses its priority on a part of each route");
            }
        }
    }

    private ProblemSite setting(int block, Parameter<?> parameter) {
        return parameter.in(
                QosSchema.OF_ARBITRATION.in(QosSchema.ARBITRATIONS.in(site).at(block)));
    }

    private void checkTable(List<ArbitrationTables.Slot> table, int block, Parameter<?> which) {
        if (block == PortArbitration.UNSET) {
            return;
        }
        ProblemSite place = setting(block, which);
        if (table.size() > kind.capacity()) {
            throw place.reject(
                    Rule.TABLE_TOO_LONG,
                    "this table has %d entries, but %s holds %d; a subnet manager would drop the rest"
                            .formatted(table.size(), port, kind.capacity()),
                    "shorten it, or state the hardware's `table_capacity`");
        }
        if (table.size() > ArbitrationTables.TRUSTED_ENTRIES) {
            place.report(
                    Rule.TABLE_TOO_LONG,
                    Severity.WARNING,
                    "OpenSM may program only the first " + ArbitrationTables.TRUSTED_ENTRIES + " entries of this table",
                    "");
        }
        for (int i = 0; i < table.size(); i++) {
            Qos.Lane lane = qos.lanes().get(table.get(i).lane());
            if (table.get(i).weight() > 0
                    && !lane.shared()
                    && needs.get(table.get(i).lane()).isIdle()) {
                place.at(i)
                        .report(
                                Rule.UNUSED_LANE,
                                "`" + lane.name() + "` has a weight, but no level uses it",
                                "put a level on it, or mark it `shared = true`");
            }
        }
        checkRatios(table, place);
    }

    private void checkRatios(List<ArbitrationTables.Slot> table, ProblemSite place) {
        LaneGuarantees alone = new LaneGuarantees(new ArbitrationTables(List.of(), table, 0), needs, 1);
        int[] lanes = IntStream.range(0, needs.size())
                .filter(lane -> !needs.get(lane).isIdle() && ArbitrationTables.weight(table, lane) > 0)
                .toArray();
        double total = IntStream.of(lanes)
                .map(lane -> ArbitrationTables.weight(table, lane))
                .sum();
        IntStream.of(lanes)
                .filter(lane ->
                        Math.abs(alone.share(lane) - ArbitrationTables.weight(table, lane) / total) > SHARE_TOLERANCE)
                .findFirst()
                .ifPresent(lane -> place.report(
                        Rule.SHARES_DIFFER_FROM_WEIGHTS,
                        String.format(
                                Locale.ROOT,
                                "the weights give `%s` %.1f%% of this table, but whole packets give it %.1f%%",
                                qos.lanes().get(lane).name(),
                                100 * ArbitrationTables.weight(table, lane) / total,
                                100 * alone.share(lane)),
                        "an entry sends at least one packet, and one of %d B weighs %d"
                                .formatted(
                                        needs.get(lane).smallest(),
                                        InfiniBandStandard.blocks(
                                                needs.get(lane).smallest()))));
    }

    private void checkServed(int index) {
        Qos.Level level = qos.levels().get(index);
        if (!tables.serves(level.lane())) {
            String lane = qos.lanes().get(level.lane()).name();
            throw QosSchema.LEVELS
                    .in(site)
                    .at(index)
                    .reject(
                            Rule.UNSERVED_LANE,
                            "`%s` is never sent from %s: its lane `%s` has no weight in either table"
                                    .formatted(level.name(), port, lane),
                            qos.blocks().isEmpty()
                                    ? "write `arbitration = auto`, or give tables"
                                    : "add `" + lane + ": 64` to a table");
        }
    }

    private void checkLimit() {
        List<Qos.Level> high = qos.levels().stream()
                .filter(level -> ArbitrationTables.weight(tables.high(), level.lane()) > 0)
                .toList();
        List<Qos.Level> lowOnly = qos.levels().stream()
                .filter(level -> !high.contains(level) && tables.serves(level.lane()))
                .toList();
        if (high.isEmpty()
                || lowOnly.isEmpty()
                || (kind.limitFrom() == PortArbitration.UNSET && kind.highFrom() == PortArbitration.UNSET)) {
            return;
        }
        ProblemSite place = kind.limitFrom() == PortArbitration.UNSET
                ? setting(kind.highFrom(), QosSchema.HIGH)
                : setting(kind.limitFrom(), QosSchema.HIGH_LIMIT);
        if (tables.highLimit() == ArbitrationTables.UNLIMITED) {
            Qos.Level victim =
                    lowOnly.stream().filter(Qos.Level::isGuaranteed).findFirst().orElse(lowOnly.get(0));
            String message = "with no high limit, `%s` can fill the link and starve `%s`"
                    .formatted(high.get(0).name(), victim.name());
            if (victim.isGuaranteed()) {
                throw place.reject(
                        Rule.LOW_TABLE_STARVES, message + ", which has a guarantee", "write a `high_limit` below 255");
            }
            place.report(Rule.LOW_TABLE_STARVES, message, "write a `high_limit` below 255");
        }
        high.stream()
                .filter(level -> tables.highLimit() == 0 && level.trafficClass() == TrafficClass.TIME_SENSITIVE)
                .findFirst()
                .ifPresent(level -> place.report(
                        Rule.WEAK_PRIORITY,
                        "a high limit of 0 lets a low packet pass after every packet of `%s`, which is time sensitive"
                                .formatted(level.name()),
                        "raise `high_limit`"));
    }
}
