package dev.heddle.routing.analysis;

import dev.heddle.routing.MultipathTable;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The loads under a {@link MultipathTable} whose switches take the least loaded port. A flow divides by the rates of the links,
 * until a link is full; its backlog then pushes flows onto their other paths. That is found by iterative scaling (Darroch and
 * Ratcliff, 1972): a path's appeal is the product of its links', and each round lowers that of the overloaded links.
 */
final class MultipathWalker {
    private static final int MOST_ROUNDS = 60;

    /** The rounds end when the busiest link is this near to full, or has gained less than this in one. */
    private static final double TOLERANCE = 2e-4;

    /** Under an overload that no split mends, only the links that are this near to the busiest lose appeal. */
    private static final double NEAR = 0.9;

    /** Keeps the product along a long path above 0. */
    private static final double LEAST_APPEAL = 1e-200;

    private final Network network;
    private final MultipathTable table;
    private final List<Target> targets = new ArrayList<>();

    /** By port. The appeal is 1 at most. */
    private final double[] rates;

    private final double[] appeal;
    private final int[] neighbour;

    /** What enters at each switch for one switch, and the switches that have a way there, nearest first. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Target(int switchId, double[] entering, int[] nearestFirst) {}

    MultipathWalker(Network network, MultipathTable table, IntToDoubleFunction rate) {
        this.network = network;
        this.table = table;
        neighbour = IntStream.range(0, network.switchPorts())
                .map(network::neighbour)
                .toArray();
        rates = IntStream.range(0, neighbour.length)
                .mapToDouble(port -> neighbour[port] == Network.NONE ? 1 : rate.applyAsDouble(port))
                .toArray();
        appeal = new double[neighbour.length];
        Arrays.fill(appeal, 1);
    }

    /**
     * By switch port; empty if that takes more than the budget.
     *
     * @param full the load of a full link, divided by its rate
     */
    Optional<double[]> loads(TrafficMatrix traffic, double full) {
        int[] attached = network.hostsPerSwitch();
        int[] receivers =
                IntStream.range(0, attached.length).filter(s -> attached[s] > 0).toArray();
        // Making the table costs about as much as three rounds.
        long rounds = TableWalker.BUDGET / Math.max(1, 2L * receivers.length * neighbour.length) - 3;
        if (rounds < 1) {
            return Optional.empty();
        }
        IntStream.of(receivers).forEach(target -> add(target, traffic));
        double before = Double.POSITIVE_INFINITY;
        for (int round = 1; round <= rounds; round++) {
            double[] load = new double[neighbour.length];
            targets.forEach(target -> spread(target, load));
            double worst = IntStream.range(0, load.length)
                    .mapToDouble(port -> load[port] / rates[port])
                    .max()
                    .orElse(0);
            if (worst <= full * (1 + TOLERANCE)
                    || Math.abs(before - worst) < TOLERANCE * worst
                    || round == MOST_ROUNDS) {
                return Optional.of(load);
            }
            before = worst;
            double limit = Math.max(full, NEAR * worst);
            Arrays.setAll(appeal, port -> Math.min(1, appeal[port] * Math.sqrt(limit * rates[port] / load[port])));
        }
        return Optional.empty();
    }

    private void add(int target, TrafficMatrix traffic) {
        double[] entering = new double[network.switches()];
        IntStream.of(network.endpointsOn(target))
                .forEach(destination -> traffic.forEachEntry(destination, (s, rate) -> entering[s] += rate));
        short[][] ports = table.portsTowards(target);
        long[] keys = new long[ports.length];
        for (int s = 0; s < keys.length; s++) {
            int links = 0;
            for (int on = s; ports[on].length > 0; on = neighbour[network.port(on, ports[on][0])]) {
                links++;
            }
            keys[s] = (long) links << Integer.SIZE | s;
        }
        targets.add(new Target(
                target,
                entering,
                LongStream.of(keys)
                        .filter(key -> key >> Integer.SIZE > 0)
                        .sorted()
                        .mapToInt(key -> (int) key)
                        .toArray()));
    }

    private void spread(Target target, double[] load) {
        short[][] ports = table.portsTowards(target.switchId);
        double[] appealFrom = new double[ports.length];
        double[] total = new double[ports.length];
        appealFrom[target.switchId] = 1;
        for (int s : target.nearestFirst) {
            double rate = 0;
            for (short local : ports[s]) {
                total[s] += weight(network.port(s, local), appealFrom);
                rate += rates[network.port(s, local)];
            }
            appealFrom[s] = Math.max(LEAST_APPEAL, total[s] / rate);
        }
        double[] flow = target.entering.clone();
        for (int i = target.nearestFirst.length - 1; i >= 0; i--) {
            int s = target.nearestFirst[i];
            double perWeight = flow[s] / total[s];
            for (short local : ports[s]) {
                int port = network.port(s, local);
                double share = perWeight * weight(port, appealFrom);
                load[port] += share;
                flow[neighbour[port]] += share;
            }
        }
    }

    private double weight(int port, double[] appealFrom) {
        return rates[port] * appeal[port] * appealFrom[neighbour[port]];
    }
}
