package dev.heddle.topology.search;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A symmetric graph, stored as the ports of group 0. Port p belongs to slot {@code p / degree}, and in every group r it
 * leads to the slot of its mate in group {@code r + offset}. So two ports stand for an orbit of as many links as there
 * are groups. A port that is its own mate leads half-way round, and stands for half an orbit.
 */
public final class OrbitGraph {
    final GraphSymmetry symmetry;
    final int degree;
    final int groups;
    final int[] mate;
    final int[] offset;
    /** The slot of each port's mate. */
    final int[] far;

    /** Links slot {@code from} of each group to slot {@code to} of the group {@code offset} further on. */
    public record Orbit(int from, int to, int offset) {
        boolean isHalf(int groups) {
            return from == to && 2 * offset == groups;
        }
    }

    /** Its ports lead nowhere yet. */
    OrbitGraph(GraphSymmetry symmetry) {
        this.symmetry = symmetry;
        degree = symmetry.degree();
        groups = symmetry.groups();
        mate = new int[symmetry.ports()];
        offset = new int[mate.length];
        far = new int[mate.length];
    }

    /** Each orbit takes the lowest free ports. Empty unless they make a simple graph of that symmetry. */
    public static Optional<OrbitGraph> of(GraphSymmetry symmetry, List<Orbit> orbits) {
        OrbitGraph graph = new OrbitGraph(symmetry);
        int[] used = new int[symmetry.slots()];
        for (Orbit orbit : orbits) {
            if (Math.max(orbit.from(), orbit.to()) >= used.length || orbit.offset() >= graph.groups) {
                return Optional.empty();
            }
            int port = orbit.from() * graph.degree + used[orbit.from()]++;
            int other = orbit.isHalf(graph.groups) ? port : orbit.to() * graph.degree + used[orbit.to()]++;
            if (Math.max(used[orbit.from()], used[orbit.to()]) > graph.degree) {
                return Optional.empty();
            }
            graph.lead(port, other, orbit.offset());
            graph.lead(other, port, graph.wrap(-orbit.offset()));
        }
        boolean whole = IntStream.of(used).allMatch(count -> count == graph.degree)
                && IntStream.range(0, graph.mate.length).allMatch(graph::isSimple);
        return whole ? Optional.of(graph) : Optional.empty();
    }

    /** Sorted, so that equal graphs give equal lists. */
    public List<Orbit> orbits() {
        return IntStream.range(0, mate.length)
                .mapToObj(port -> new Orbit(port / degree, far[port], offset[port]))
                .filter(orbit ->
                        orbit.from() < orbit.to() || (orbit.from() == orbit.to() && 2 * orbit.offset() <= groups))
                .sorted(Comparator.comparingInt(Orbit::from)
                        .thenComparingInt(Orbit::to)
                        .thenComparingInt(Orbit::offset))
                .toList();
    }

    public GraphSymmetry symmetry() {
        return symmetry;
    }

    /** The switch at the far end of one of a switch's links. */
    public int neighbour(int switchId, int link) {
        int port = switchId % symmetry.slots() * degree + link;
        return (switchId / symmetry.slots() + offset[port]) % groups * symmetry.slots() + far[port];
    }

    /** Which of its links that is to the neighbour. */
    public int linkBack(int switchId, int link) {
        return mate[switchId % symmetry.slots() * degree + link] % degree;
    }

    /** By offset: the links from one group to the group so much further on. Those within a group count twice. */
    public int[] portsByOffset() {
        int[] count = new int[groups];
        IntStream.of(offset).forEach(shift -> count[shift]++);
        return count;
    }

    public int localOrbits() {
        return portsByOffset()[0] / 2;
    }

    public boolean isConnected() {
        BitSet seen = new BitSet();
        int[] queue = new int[symmetry.switches()];
        int tail = 1;
        seen.set(0);
        for (int head = 0; head < tail; head++) {
            for (int link = 0; link < degree; link++) {
                int next = neighbour(queue[head], link);
                if (!seen.get(next)) {
                    seen.set(next);
                    queue[tail++] = next;
                }
            }
        }
        return tail == queue.length;
    }

    OrbitGraph copy() {
        OrbitGraph copy = new OrbitGraph(symmetry);
        IntStream.range(0, mate.length).forEach(port -> copy.lead(port, mate[port], offset[port]));
        return copy;
    }

    /** The same graph with fewer groups, whose number divides this one's. */
    OrbitGraph withGroups(int fewer) {
        OrbitGraph coarse = new OrbitGraph(new GraphSymmetry(symmetry.switches(), degree, fewer, 0));
        int merged = groups / fewer;
        for (int port = 0; port < coarse.mate.length; port++) {
            int reached = port / mate.length + offset[port % mate.length];
            coarse.lead(port, reached % merged * mate.length + mate[port % mate.length], reached / merged % fewer);
        }
        return coarse;
    }

    void lead(int port, int to, int shift) {
        mate[port] = to;
        far[port] = to / degree;
        offset[port] = shift;
    }

    /** Whether a port leads neither to its own switch nor where another of that switch does. O(degree). */
    boolean isSimple(int port) {
        int slot = port / degree;
        int alike = 0;
        for (int other = slot * degree; other < (slot + 1) * degree; other++) {
            alike += ((far[other] ^ far[port]) | (offset[other] ^ offset[port])) == 0 ? 1 : 0;
        }
        return alike == 1 && (far[port] != slot || offset[port] != 0);
    }

    int wrap(int shift) {
        return Math.floorMod(shift, groups);
    }
}
