package dev.heddle.routing.algorithm;

import dev.heddle.topology.Network;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * For each switch and target switch, the local ports that lie on shortest up-then-down paths. A target's row is made when it
 * is first used, in O(ports). Equal lists are shared, so an entry takes one reference: 10 MB for a tree of 32,768 endpoints.
 * Safe across threads.
 */
final class UpDownPorts {
    private final Network network;
    private final int[] tiers;
    private final AtomicReferenceArray<short[][]> byTarget;
    private final Map<ShortBuffer, short[]> lists = new HashMap<>();

    /** By switch, its list in the last row that was made, which is most often its list in the next. */
    private final short[][] latest;

    private @Nullable UpDownRouting order;

    /** The tiers are those of the whole fabric, whatever has failed. */
    UpDownPorts(Network network, int[] tiers) {
        this.network = network;
        this.tiers = tiers;
        byTarget = new AtomicReferenceArray<>(network.switches());
        latest = new short[network.switches()][];
        Arrays.fill(latest, shared(new short[0]));
    }

    /** By switch. Only a switch without hosts, or one that is cut off, can have none. Do not change them. */
    short[][] towards(int target) {
        short[][] row = byTarget.get(target);
        return row != null ? row : build(target);
    }

    private synchronized short[][] build(int target) {
        if (order == null) {
            order = new UpDownRouting(network, TieredOrder.of(network, tiers));
        }
        if (byTarget.get(target) == null) {
            IntPredicate allowed = order.descent(target).allowed();
            short[] found = new short[Network.MAX_RADIX];
            for (int s = 0; s < latest.length; s++) {
                int count = 0;
                for (int local = 0, first = network.port(s, 0); local < network.radix(s); local++) {
                    found[count] = (short) local;
                    count += network.neighbour(first + local) != Network.NONE && allowed.test(first + local) ? 1 : 0;
                }
                if (!Arrays.equals(latest[s], 0, latest[s].length, found, 0, count)) {
                    latest[s] = shared(Arrays.copyOf(found, count));
                }
            }
            byTarget.set(target, latest.clone());
        }
        return byTarget.get(target);
    }

    private short[] shared(short[] ports) {
        return lists.computeIfAbsent(ShortBuffer.wrap(ports), ShortBuffer::array);
    }
}
