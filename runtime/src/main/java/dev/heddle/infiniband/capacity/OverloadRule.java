package dev.heddle.infiniband.capacity;

import static java.util.stream.Collectors.joining;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.rule.Rule;
import dev.heddle.value.Clock;
import dev.heddle.workload.traffic.SyntheticWorkload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Warns of the links that the traffics overload, at their mean rates along their routes. */
public final class OverloadRule {
    private static final long WALK_BUDGET = 2_000_000;

    private final PortHardware hardware;
    private final List<Flow> flows = new ArrayList<>();

    private record Flow(TrafficDemand connection, SyntheticWorkload steady, IntToDoubleFunction loads) {
        double load(int port, long time) {
            return time >= steady.start() && time < steady.stop() ? loads.applyAsDouble(port) : 0;
        }
    }

    private OverloadRule(PortHardware hardware) {
        this.hardware = hardware;
    }

    /** An adaptive routing has no loads to predict. */
    public static void check(PortHardware hardware, Routing routing, List<TrafficDemand> connections) {
        OverloadRule rule = new OverloadRule(hardware);
        for (TrafficDemand connection : connections) {
            Routing routes = SubnetRoutes.ofLevel(routing, connection);
            connection
                    .steady()
                    .filter(open -> !routes.isAdaptive()
                            && !open.isClosedLoop()
                            && open.end().isEmpty())
                    .ifPresent(steady -> {
                        RouteWalker walks = new RouteWalker(hardware.network(), routes, WALK_BUDGET);
                        double[] loads = connection.loads(walks, steady::offered, false);
                        rule.flows.add(new Flow(connection, steady, port -> loads[port]));
                        if (walks.gaveUp()) {
                            connection
                                    .site()
                                    .report(
                                            Rule.UNCHECKED,
                                            "this traffic has too many routes to follow, so an overloaded link may go unnoticed",
                                            "");
                        }
                    });
        }
        rule.flows.stream()
                .map(flow -> flow.steady().start())
                .distinct()
                .sorted()
                .forEach(rule::checkAt);
    }

    private double strain(int port, long time) {
        return flows.stream().mapToDouble(flow -> flow.load(port, time)).sum() / hardware.sendRate(port);
    }

    /** The finding stands on the traffic that puts most on the worst link. */
    private void checkAt(long time) {
        List<Integer> overloaded = hardware.network()
                .linkedPorts()
                .filter(port -> strain(port, time) > LaneGuarantees.SLACK)
                .boxed()
                .sorted(Comparator.comparingDouble(port -> -strain(port, time)))
                .toList();
        if (!overloaded.isEmpty()) {
            largestFirst(overloaded.get(0), time)
                    .get(0)
                    .connection()
                    .site()
                    .reportEach(Rule.LINK_OVERLOAD, overloaded, port -> describe(port, time), "");
        }
    }

    private List<Flow> largestFirst(int port, long time) {
        return flows.stream()
                .filter(flow -> flow.load(port, time) > 0)
                .sorted(Comparator.comparingDouble(flow -> -flow.load(port, time)))
                .toList();
    }

    private String describe(int port, long time) {
        return "%s carries %s, but is offered %s%s: %s"
                .formatted(
                        hardware.network().linkName(port),
                        DataRates.format(hardware.sendRate(port)),
                        DataRates.format(strain(port, time) * hardware.sendRate(port)),
                        time == 0 ? "" : " from " + Clock.PICOSECONDS.format((double) time) + " on",
                        largestFirst(port, time).stream()
                                .map(flow -> flow.connection().name() + " " + DataRates.format(flow.load(port, time)))
                                .collect(joining(", ")));
    }
}
