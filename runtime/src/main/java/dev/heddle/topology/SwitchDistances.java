package dev.heddle.topology;

import dev.heddle.topology.search.MooreBound;
import java.util.stream.IntStream;

/**
 * Hops between switches.
 *
 * @param aspl the average shortest path length over pairs of distinct switches
 */
public record SwitchDistances(int diameter, double aspl) {
    /** What no connected network of as many switches, and of no greater degree, can beat. */
    public static SwitchDistances bound(Network network) {
        int switches = network.switches();
        MooreBound bound = MooreBound.of(
                switches,
                IntStream.range(0, switches).map(network::degree).max().orElse(0));
        return new SwitchDistances(bound.diameter(), bound.sum() / Math.max(1, switches - 1.0));
    }

    /** Breadth-first search from 64 switches at once, one bit each: O(switches / 64 * diameter * links). */
    public static SwitchDistances search(Network network) {
        int switches = network.switches();
        long sum = 0;
        int diameter = 0;
        for (int first = 0; first < switches; first += Long.SIZE) {
            long[] reached = new long[switches];
            for (int s = first; s < Math.min(switches, first + Long.SIZE); s++) {
                reached[s] = 1L << s;
            }
            long[] next = new long[switches];
            for (int distance = 1; ; distance++) {
                long found = spread(network, reached, next);
                if (found == 0) {
                    break;
                }
                sum += found * distance;
                diameter = Math.max(diameter, distance);
                System.arraycopy(next, 0, reached, 0, switches);
            }
        }
        return new SwitchDistances(diameter, switches == 1 ? 0 : sum / (switches * (switches - 1.0)));
    }

    /** Takes every search one hop further, and returns how many pairs that newly joins. */
    private static long spread(Network network, long[] reached, long[] next) {
        long found = 0;
        for (int s = 0; s < reached.length; s++) {
            long bits = reached[s];
            for (int port = network.port(s, 0); port < network.port(s + 1, 0); port++) {
                int neighbour = network.neighbour(port);
                bits |= neighbour == Network.NONE ? 0 : reached[neighbour];
            }
            found += Long.bitCount(bits ^ reached[s]);
            next[s] = bits;
        }
        return found;
    }
}
