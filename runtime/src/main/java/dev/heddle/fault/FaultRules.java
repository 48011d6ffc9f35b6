package dev.heddle.fault;

import dev.heddle.routing.Channel;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.CreditLoopRule;
import dev.heddle.routing.analysis.CreditLoopSearch;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a schedule does to a fabric. Each rule reports the first time at which it is broken. */
public final class FaultRules {

    private static final String HINT = "`routing = fault_tolerant` and `auto` survive any schedule";

    private final FaultSchedule schedule;
    private final Network network;
    private final Clock clock;

    public FaultRules(FaultSchedule schedule, Clock clock) {
        this.schedule = schedule;
        this.network = schedule.network();
        this.clock = clock;
    }

    /** A fabric that is in parts from the start has had its own warning. */
    public void checkPartition() {
        ConnectedComponents intact = new ConnectedComponents(network);
        check(
                Rule.PARTITION,
                state -> separatedPair(network, intact, state.condition()),
                "packets that have no path are dropped");
    }

    public static Optional<String> separatedPair(
            Network network, ConnectedComponents intact, NetworkCondition condition) {
        Map<Integer, Integer> firstOfPart = new HashMap<>();
        for (int endpoint = 0; endpoint < network.endpoints(); endpoint++) {
            int switchId = network.switchOfEndpoint(endpoint);
            Integer first = switchId == Network.NONE || !condition.isAlive(endpoint)
                    ? null
                    : firstOfPart.putIfAbsent(intact.ofSwitch(switchId), endpoint);
            if (first != null && !condition.components().joinsHosts(first, endpoint)) {
                return Optional.of("no path leads from %s to %s"
                        .formatted(
                                network.endpointNames().name(first),
                                network.endpointNames().name(endpoint)));
            }
        }
        return Optional.empty();
    }

    public void checkRouting(Routing routing, boolean loopsAreErrors) {
        if (!(routing instanceof RecomputableRouting tables)) {
            check(Rule.ROUTING_CANNOT_SURVIVE, state -> brokenRoutes(routing, state), HINT);
        } else if (!routing.isDeadlockFreeByConstruction()) {
            check(
                    Rule.CREDIT_LOOP,
                    loopsAreErrors ? Severity.ERROR : Severity.WARNING,
                    state -> creditLoop(tables, state),
                    HINT);
        }
        if (routing instanceof OpenSmRouting managed) {
            checkEngines(managed);
        }
    }

    private void checkEngines(OpenSmRouting intact) {
        Function<FaultSchedule.State, OpenSmRouting> after =
                state -> intact.on(network.without(state.condition().cutLinks()));
        check(
                Rule.ENGINE_FALLBACK,
                Severity.WARNING,
                state -> after.apply(state).refusalOf(intact.engine()),
                "with `roots`, `ftree` and `updn` accept a tree that has lost links");
        check(
                Rule.MISSING_ROUTE,
                Severity.WARNING,
                state -> after.apply(state).missingRoute(state.condition()::isAlive),
                "their packets are dropped, although a path remains");
    }

    private Optional<String> brokenRoutes(Routing routing, FaultSchedule.State state) {
        NetworkCondition condition = state.condition();
        if (condition.cutLinks().findAny().isEmpty()) {
            return Optional.empty();
        }
        LinksInUse routes = new LinksInUse(network, routing, condition.components());
        List<String> broken = condition
                .cutLinks()
                .filter(port -> routes.uses(port) && (port < network.peer(port) || !routes.uses(network.peer(port))))
                .mapToObj(network::linkName)
                .toList();
        if (broken.isEmpty()) {
            routes.warnIfIncomplete(state.last().fault().site());
            return Optional.empty();
        }
        return Optional.of("the routing cannot avoid %s, which %s down"
                .formatted(String.join(", ", broken), broken.size() == 1 ? "is" : "are"));
    }

    private Optional<String> creditLoop(RecomputableRouting tables, FaultSchedule.State state) {
        Network remains = network.without(state.condition().cutLinks());
        List<Channel> cycle = schedule.changesRoutes(state.last())
                ? new CreditLoopSearch(remains, tables.on(remains)).find()
                : List.of();
        return Optional.of(cycle)
                .filter(found -> !found.isEmpty())
                .map(found -> CreditLoopRule.describe(found, network));
    }

    public void checkGuarantees(GuaranteesUnderFaults guarantees) {
        check(Rule.FAULT_BREAKS_GUARANTEE, guarantees::breach, "");
    }

    public void checkAgainst(MeasurementWindow window) {
        schedule.steps().stream()
                .map(FaultSchedule.Step::fault)
                .filter(fault -> fault.time() >= window.end() && fault.action() != Fault.Action.REPAIR)
                .findFirst()
                .ifPresent(fault -> fault.site()
                        .report(
                                Rule.OUTSIDE_WINDOW,
                                "this happens only when the measurement is over, at "
                                        + clock.formatExactly(window.end()),
                                "lengthen `measure`; times count from 0, warm-up included"));
    }

    private void check(Rule rule, Function<FaultSchedule.State, Optional<String>> finding, String hint) {
        check(rule, rule.severity(), finding, hint);
    }

    private void check(
            Rule rule, Severity severity, Function<FaultSchedule.State, Optional<String>> finding, String hint) {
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
                throw new RejectedException();
            }
        }
    }
}
