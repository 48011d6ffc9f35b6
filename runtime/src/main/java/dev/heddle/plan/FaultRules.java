package dev.heddle.plan;

import dev.heddle.capacity.Guarantees;
import dev.heddle.fault.Condition;
import dev.heddle.fault.Fault;
import dev.heddle.fault.Schedule;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Window;
import dev.heddle.routing.Channel;
import dev.heddle.routing.CreditLoops;
import dev.heddle.routing.Rerouting;
import dev.heddle.routing.RouteWalks;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.Components;
import dev.heddle.topology.Network;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What a schedule does to a fabric. Each rule reports the first time at which it is broken. */
final class FaultRules {
    private static final long WALK_BUDGET = 5_000_000;
    private static final String HINT = "`routing = fault_tolerant` and `auto` survive any schedule";

    private final Schedule schedule;
    private final Network network;
    private final Clock clock;

    FaultRules(Schedule schedule, Clock clock) {
        this.schedule = schedule;
        this.network = schedule.network();
        this.clock = clock;
    }

    /** A fabric that is in parts from the start has had its own warning. */
    void checkPartition() {
        Components intact = new Components(network);
        check(
                Rule.PARTITION,
                state -> separatedPair(network, intact, state.condition()),
                "packets that have no path are dropped");
    }

    static Optional<String> separatedPair(Network network, Components intact, Condition condition) {
        Map<Integer, Integer> firstOfPart = new HashMap<>();
        for (int host = 0; host < network.hosts(); host++) {
            int switchId = network.switchOfHost(host);
            Integer first = switchId == Network.NONE || !condition.isAlive(host)
                    ? null
                    : firstOfPart.putIfAbsent(intact.ofSwitch(switchId), host);
            if (first != null && !condition.components().joinsHosts(first, host)) {
                return Optional.of("no path leads from %s to %s"
                        .formatted(
                                network.hostNames().name(first),
                                network.hostNames().name(host)));
            }
        }
        return Optional.empty();
    }

    void checkRouting(Routing routing, boolean loopsAreErrors) {
        if (!(routing instanceof Rerouting tables)) {
            check(Rule.ROUTING_CANNOT_SURVIVE, state -> brokenRoute(network, routing, state.condition()), HINT);
        } else if (!routing.isDeadlockFreeByConstruction()) {
            check(
                    Rule.CREDIT_LOOP,
                    loopsAreErrors ? Severity.ERROR : Severity.WARNING,
                    state -> creditLoop(tables, state),
                    HINT);
        }
    }

    static Optional<String> brokenRoute(Network network, Routing routing, Condition condition) {
        if (condition.cutTrunks().findAny().isEmpty()) {
            return Optional.empty();
        }
        RouteWalks walks = new RouteWalks(network, routing, WALK_BUDGET);
        double[] pairs = walks.loads(
                IntStream.range(0, network.hosts()).toArray(),
                (source, destination) -> condition.components().joinsHosts(source, destination) ? 1 : 0,
                true);
        return condition
                .cutTrunks()
                .filter(port -> pairs[port] > 0 || walks.gaveUp())
                .mapToObj(port -> "the routing cannot avoid %s, which is down".formatted(network.linkName(port)))
                .findFirst();
    }

    private Optional<String> creditLoop(Rerouting tables, Schedule.State state) {
        Network remains = network.without(state.condition().cutTrunks());
        List<Channel> cycle =
                schedule.changesRoutes(state.last()) ? new CreditLoops(remains, tables.on(remains)).find() : List.of();
        return Optional.of(cycle)
                .filter(found -> !found.isEmpty())
                .map(found -> CreditLoopRule.describe(found, network));
    }

    void checkGuarantees(Guarantees guarantees) {
        check(Rule.FAULT_BREAKS_GUARANTEE, guarantees::breach, "");
    }

    void checkAgainst(Window window) {
        schedule.steps().stream()
                .map(Schedule.Step::fault)
                .filter(fault -> fault.time() >= window.end() && fault.action() != Fault.Action.REPAIR)
                .findFirst()
                .ifPresent(fault -> fault.site()
                        .report(
                                Rule.OUTSIDE_WINDOW,
                                "this happens only when the measurement is over, at "
                                        + clock.formatExactly(window.end()),
                                "lengthen `measure`; times count from 0, warm-up included"));
    }

    private void check(Rule rule, Function<Schedule.State, Optional<String>> finding, String hint) {
        check(rule, rule.severity(), finding, hint);
    }

    private void check(Rule rule, Severity severity, Function<Schedule.State, Optional<String>> finding, String hint) {
        Optional<Map.Entry<Fault, String>> first = schedule.search(
                state -> finding.apply(state).map(text -> Map.entry(state.last().fault(), text)));
        if (first.isPresent()) {
            Fault fault = first.get().getKey();
            fault.site()
                    .report(
                            rule,
                            severity,
                            "from " + clock.formatExactly(fault.time()) + " on, "
                                    + first.get().getValue(),
                            hint);
            if (severity == Severity.ERROR) {
                throw new Rejected();
            }
        }
    }
}
