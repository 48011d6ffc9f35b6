package dev.heddle.routing.grid;

import dev.heddle.routing.Hop;
import dev.heddle.topology.generator.MeshOrTorus;

/**
 * A packet's port and channel class along one ring of a torus, fixed on entering the ring and kept in its note. In each
 * direction one class never uses the wrapping link and the other never passes the middle, so neither closes a cycle.
 */
public final class TorusRingRoute {
    private static final int SET = 1;
    private static final int UPPER_CLASS = 2;
    private static final int PORT_SHIFT = 2;

    private final CoordinateTable coordinates;
    private final boolean balanced;

    public TorusRingRoute(CoordinateTable coordinates, boolean balanced) {
        this.coordinates = coordinates;
        this.balanced = balanced;
    }

    public static int port(int course) {
        return course >> PORT_SHIFT;
    }

    public static int channelClass(int course) {
        return (course & UPPER_CLASS) >> 1;
    }

    public int keepOrSet(int course, int target, Hop hop) {
        int dimension = coordinates.firstDifference(hop.switchId(), target);
        return course != 0 && port(course) >> 1 == dimension ? course : set(dimension, target, hop);
    }

    public int set(int dimension, int target, Hop hop) {
        int from = coordinates.of(hop.switchId(), dimension);
        int to = coordinates.of(target, dimension);
        int advantage = coordinates.upwardAdvantage(from, to, dimension);
        boolean upwards = advantage > 0 || (advantage == 0 && hop.draw(2) == 1);
        boolean upper = from > to;
        if (balanced) {
            int middle = (coordinates.radix(dimension) - 1) / 2;
            boolean wraps = upwards == (from > to);
            boolean crossesMiddle = (from <= middle) != (to <= middle);
            upper = wraps || (!crossesMiddle && hop.draw(2) == 1);
        }
        return MeshOrTorus.port(dimension, upwards) << PORT_SHIFT | (upper ? UPPER_CLASS : 0) | SET;
    }
}
