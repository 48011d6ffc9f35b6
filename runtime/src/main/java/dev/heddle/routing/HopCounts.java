package dev.heddle.routing;

import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The links between any two switches, searched for each target when it is first asked for. Safe across threads. */
public final class HopCounts {
    public static final char UNREACHABLE = Character.MAX_VALUE;

    private final Network network;
    private final AtomicReferenceArray<char[]> byTarget;

    public HopCounts(Network network) {
        this.network = network;
        byTarget = new AtomicReferenceArray<>(network.switches());
    }

    /** By switch, and after those the most of them. Do not change it. */
    public char[] to(int target) {
        char[] hops = byTarget.get(target);
        if (hops == null) {
            hops = search(target);
            byTarget.set(target, hops);
        }
        return hops;
    }

    /** The most links from a switch that reaches it. */
    public int farthestFrom(int target) {
        char[] hops = to(target);
        return hops[hops.length - 1];
    }

    /** Whether a port leads to a switch that is nearer, by the counts that {@link #to} gave. */
    public boolean leadsNearer(int port, char[] hops) {
        int next = network.neighbour(port);
        return next != Network.NONE && hops[next] < hops[network.switchOf(port)];
    }

    private char[] search(int target) {
        char[] hops = new char[network.switches() + 1];
        Arrays.fill(hops, UNREACHABLE);
        hops[target] = 0;
        int[] queue = new int[network.switches()];
        hops[queue.length] = 0;
        queue[0] = target;
        for (int head = 0, tail = 1; head < tail && tail < queue.length; head++) {
            int s = queue[head];
            for (int port = network.port(s, 0); port < network.port(s + 1, 0); port++) {
                int next = network.neighbour(port);
                if (next != Network.NONE && hops[next] == UNREACHABLE) {
                    hops[next] = (char) (hops[s] + 1);
                    hops[queue.length] = hops[next];
                    queue[tail++] = next;
                }
            }
        }
        return hops;
    }
}
