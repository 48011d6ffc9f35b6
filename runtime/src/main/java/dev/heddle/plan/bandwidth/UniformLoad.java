package dev.heddle.plan.bandwidth;

import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.routing.analysis.TrafficMatrix;
import dev.heddle.topology.Network;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The flows on a fabric in which every endpoint sends all it can, and to all endpoints in proportion to their rates. With equal
 * rates that is the pattern {@code uniform} at load 1. Rates are those of {@link LinkRates}.
 */
final class UniformLoad {
    private static final long WALK_BUDGET = 50_000_000;
    private static final double ROUNDING = 1e-9;

    private final LinkRates rates;
    private final double[] loads;
    private final double delivered;
    private final int busiest;
    private final boolean isComplete;

    /** The routing is that for the links which remain. What is meant for an endpoint that is not alive is not sent. */
    UniformLoad(LinkRates rates, Network remains, Routing routing, IntPredicate isAlive) {
        this.rates = rates;
        IntToDoubleFunction rate = endpoint -> rates.send(remains.endpointPort(endpoint));
        double total =
                IntStream.of(remains.endpointsBySwitch()).mapToDouble(rate).sum();
        int[] alive = IntStream.of(remains.endpointsBySwitch()).filter(isAlive).toArray();
        TrafficMatrix traffic = new TrafficMatrix(remains);
        traffic.add(alive, rate, alive, i -> rate.applyAsDouble(alive[i]) / total);
        RouteWalker walks = new RouteWalker(remains, routing, WALK_BUDGET).splitBy(rates::link, 1);
        loads = walks.loads(traffic, false);
        isComplete = !walks.gaveUp();
        delivered = IntStream.of(alive)
                        .mapToDouble(endpoint -> loads[remains.endpointPort(endpoint)])
                        .sum()
                - walks.withoutRoute();
        busiest = remains.linkedPorts()
                .reduce((best, port) -> strain(port) > strain(best) + ROUNDING ? port : best)
                .orElse(Network.NONE);
    }

    private double strain(int port) {
        return loads[port] / rates.send(port);
    }

    boolean isComplete() {
        return isComplete;
    }

    /** The load at which the busiest link is full, and at most 1. */
    double saturation() {
        return busiest == Network.NONE ? 1 : 1 / Math.max(1, strain(busiest));
    }

    /** The port whose link is full below load 1, if there is one. */
    OptionalInt bottleneck() {
        return saturation() < 1 - ROUNDING ? OptionalInt.of(busiest) : OptionalInt.empty();
    }

    /** By all endpoints together, at load 1 if no link were a limit. */
    double delivered() {
        return delivered;
    }

    double through(IntStream ports) {
        return ports.mapToDouble(port -> loads[port]).sum();
    }
}
