package dev.heddle.plan.bandwidth;

import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The switches of a fabric on two sides. The cut passes through the links between the sides, and through the links of as many
 * endpoints as the fuller side has too many. At first all switches are on one side.
 */
final class FabricCut {
    /** A pass ends after so many moves that have found no narrower cut. */
    private static final int PATIENCE = 100;

    private static final double ROUNDING = 1e-9;

    private final LinkRates rates;
    private final Network network;
    private final int[] endpoints;
    private final double hostRate;

    private boolean[] side;

    /** The endpoints on the side {@code true}, less those on the other. */
    private int surplus;

    /** By switch, what moving it would take off the links between the sides. */
    private final double[] gain;

    /** Switches with endpoints change the balance, so they queue apart from the others, and by their side. */
    private final List<Queue<Move>> moves =
            Stream.<Queue<Move>>generate(PriorityQueue::new).limit(3).toList();

    private final BitSet moved = new BitSet();
    private long visits;

    /** Stale once the switch has moved, or has another gain. */
    private record Move(int switchId, double gain) implements Comparable<Move> {
        @Override
        public int compareTo(Move other) {
            return gain != other.gain ? Double.compare(other.gain, gain) : Integer.compare(switchId, other.switchId);
        }
    }

    FabricCut(LinkRates rates) {
        this.rates = rates;
        network = rates.network();
        endpoints = network.hostsPerSwitch();
        hostRate = hostLinks().mapToDouble(rates::link).average().orElse(0);
        side = new boolean[endpoints.length];
        surplus = -IntStream.of(endpoints).sum();
        gain = new double[endpoints.length];
    }

    private IntStream hostLinks() {
        return network.linkedPorts().filter(network::isEndpoint);
    }

    /** In one direction. Of the endpoints that change sides, the slowest are taken. */
    double width() {
        return network.interSwitchLinks()
                        .filter(port -> side[network.switchOf(port)] != side[network.neighbour(port)])
                        .mapToDouble(rates::link)
                        .sum()
                + hostLinks()
                        .filter(port -> side[network.neighbour(port)] == surplus > 0)
                        .mapToDouble(rates::link)
                        .sorted()
                        .limit(Math.abs(surplus) / 2)
                        .sum();
    }

    /** The work done so far. */
    long visits() {
        return visits;
    }

    /** By the passes of Fiduccia and Mattheyses (1982), until one finds nothing. */
    void refineFrom(boolean[] start) {
        side = start;
        surplus = IntStream.range(0, side.length)
                .map(s -> side[s] ? endpoints[s] : -endpoints[s])
                .sum();
        boolean improved = true;
        while (improved) {
            improved = pass();
        }
    }

    /** Moves each switch once at most, the best first even if that is a loss, and goes back to the narrowest cut on the way. */
    private boolean pass() {
        moved.clear();
        moves.forEach(Queue::clear);
        for (int s = 0; s < side.length; s++) {
            int own = s;
            gain[s] = trunks(s)
                    .mapToDouble(
                            port -> side[network.neighbour(port)] == side[own] ? -rates.link(port) : rates.link(port))
                    .sum();
            enqueue(s);
        }
        Deque<Integer> sinceBest = new ArrayDeque<>();
        double saved = 0;
        double mostSaved = 0;
        for (int s = bestMove(); s != Network.NONE && sinceBest.size() < PATIENCE; s = bestMove()) {
            saved += saving(s);
            move(s);
            sinceBest.push(s);
            if (saved > mostSaved + ROUNDING * hostRate) {
                mostSaved = saved;
                sinceBest.clear();
            }
        }
        sinceBest.forEach(this::flip);
        return mostSaved > 0;
    }

    private IntStream trunks(int s) {
        visits += network.radix(s);
        return network.linkedPorts(s).filter(port -> network.joinsSwitches(port) && network.neighbour(port) != s);
    }

    private void enqueue(int s) {
        moves.get(endpoints[s] == 0 ? 0 : side[s] ? 1 : 2).add(new Move(s, gain[s]));
    }

    private int bestMove() {
        int best = Network.NONE;
        for (Queue<Move> queue : moves) {
            while (!queue.isEmpty()
                    && (moved.get(queue.element().switchId)
                            || queue.element().gain != gain[queue.element().switchId])) {
                queue.remove();
            }
            if (!queue.isEmpty() && (best == Network.NONE || saving(queue.element().switchId) > saving(best))) {
                best = queue.element().switchId;
            }
        }
        return best;
    }

    private double saving(int s) {
        int tooMany = Math.abs(surplus) / 2;
        int tooManyAfter = Math.abs(surplusAfter(s)) / 2;
        return gain[s] + (tooMany - tooManyAfter) * hostRate;
    }

    private int surplusAfter(int s) {
        return surplus + 2 * (side[s] ? -endpoints[s] : endpoints[s]);
    }

    private void move(int s) {
        flip(s);
        moved.set(s);
        trunks(s).filter(port -> !moved.get(network.neighbour(port))).forEach(port -> {
            int next = network.neighbour(port);
            gain[next] += 2 * (side[next] == side[s] ? -rates.link(port) : rates.link(port));
            enqueue(next);
        });
    }

    private void flip(int s) {
        surplus = surplusAfter(s);
        side[s] = !side[s];
    }
}
