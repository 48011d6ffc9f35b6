package dev.heddle.topology.search;

import org.apache.commons.rng.UniformRandomProvider;

/**
 * Makes random moves on a graph, those of Nakao's ODP, and takes the last one back. A move
 * keeps the symmetry and the degree, makes no loop or repeated link, and never sinks below the floor of local links.
 */
final class RewiringMoves {
    private static final int MOST_PORTS = 4;

    /** The ports that the last move changed are the first {@code size}; the others hold what it replaced. */
    final int[] ports = new int[MOST_PORTS];

    final int[] otherOffset = new int[MOST_PORTS];
    int size;

    private final int[] otherMate = new int[MOST_PORTS];
    private final OrbitGraph graph;
    private final UniformRandomProvider random;
    private final boolean favoursLocal;
    private final int floor;
    private int localPorts;

    /** Where local links are wanted, most moves that would lose one are wasted, so it aims for those that do not. */
    RewiringMoves(OrbitGraph graph, boolean favoursLocal, UniformRandomProvider random) {
        this.graph = graph;
        this.random = random;
        this.favoursLocal = favoursLocal;
        floor = 2 * graph.symmetry.localOrbits();
        localPorts = 2 * graph.localOrbits();
    }

    /** Draws one move, and makes it if it is allowed. O(degree). */
    boolean tryMove() {
        size = 0;
        int first = random.nextInt(graph.mate.length);
        int second = graph.groups > 1 && random.nextInt(4) == 0 ? first : random.nextInt(graph.mate.length);
        if (second == first || second == graph.mate[first]) {
            planOneOrbit(first);
        } else {
            planTwoOrbits(first, second);
        }
        int least = Math.min(floor, localPorts);
        exchange();
        boolean allowed = size > 0 && localPorts >= least;
        for (int i = 0; i < size && allowed; i++) {
            allowed = graph.isSimple(ports[i]);
        }
        if (!allowed) {
            exchange();
        }
        return allowed;
    }

    void takeBack() {
        exchange();
    }

    /** 1g-opt: a new offset or, with an even number of groups, two half orbits. */
    private void planOneOrbit(int port) {
        int mate = graph.mate[port];
        int shift = random.nextInt(graph.groups + 1 - graph.groups % 2);
        if (mate == port || shift == graph.offset[port]) {
            return;
        }
        if (shift < graph.groups) {
            join(port, mate, shift);
        } else {
            halve(port);
            halve(mate);
        }
    }

    /** 2g-opt: two links, whose first ends lie some groups apart, trade their second ends. Half orbits merge or move. */
    private void planTwoOrbits(int first, int second) {
        int firstMate = graph.mate[first];
        int secondMate = graph.mate[second];
        int apart = favoursLocal && random.nextInt(4) > 0 ? graph.offset[first] : random.nextInt(graph.groups);
        if (firstMate != first && secondMate != second) {
            join(first, secondMate, apart + graph.offset[second]);
            join(second, firstMate, graph.offset[first] - apart);
            return;
        }
        join(first, second, random.nextInt(graph.groups));
        if (firstMate != first || secondMate != second) {
            halve(firstMate != first ? firstMate : secondMate);
        }
    }

    private void join(int port, int mate, int shift) {
        plan(port, mate, graph.wrap(shift));
        plan(mate, port, graph.wrap(-shift));
    }

    private void halve(int port) {
        plan(port, port, graph.groups / 2);
    }

    private void plan(int port, int mate, int shift) {
        ports[size] = port;
        otherMate[size] = mate;
        otherOffset[size++] = shift;
    }

    /** Its own inverse. */
    private void exchange() {
        for (int i = 0; i < size; i++) {
            int mate = graph.mate[ports[i]];
            int shift = graph.offset[ports[i]];
            localPorts += (otherOffset[i] == 0 ? 1 : 0) - (shift == 0 ? 1 : 0);
            graph.lead(ports[i], otherMate[i], otherOffset[i]);
            otherMate[i] = mate;
            otherOffset[i] = shift;
        }
    }
}
