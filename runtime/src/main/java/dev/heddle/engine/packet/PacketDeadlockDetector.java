package dev.heddle.engine.packet;

import dev.heddle.routing.Channel;
import dev.heddle.routing.analysis.ChannelCycles;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a deadlock in the packet engine: channels that lack credits, and whose credits are all held by packets that
 * queue for such channels. Only a routing too large for the static search can get here with one.
 */
final class PacketDeadlockDetector {
    private PacketDeadlockDetector() {}

    static List<Channel> findDeadlock(PacketPool pool, OutputPort[] ports, int classes) {
        Map<Channel, Set<Channel>> waitsFor = new LinkedHashMap<>();
        Set<Channel> moving = new HashSet<>();
        pool.live()
                .filter(packet -> packet.sender >= 0 && ports[packet.sender].lacksCredits(packet.heldChannel))
                .forEach(packet -> {
                    Channel held = new Channel(packet.sender, packet.heldChannel);
                    if (packet.queued) {
                        waitsFor.computeIfAbsent(held, unseen -> new LinkedHashSet<>())
                                .add(new Channel(packet.output, packet.lane * classes + packet.routeClass));
                    } else {
                        moving.add(held);
                    }
                });
        waitsFor.keySet().removeAll(moving);
        for (boolean struck = true; struck; ) {
            struck = waitsFor.values().removeIf(awaited -> !waitsFor.keySet().containsAll(awaited));
        }
        return waitsFor.isEmpty() ? List.of() : ChannelCycles.find(waitsFor);
    }
}
