package dev.heddle.engine.packet;

import dev.heddle.routing.Channel;
import dev.heddle.routing.analysis.ChannelCycles;
import dev.heddle.topology.Network;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/**
 * Finds a deadlock in the packet engine: channels that lack credits, and whose credits are all held by packets that
 * queue for such channels. A store for packets set aside counts as a channel whose credits are its places. Only a full
 * store, or a routing too large for the static search, can get here with a deadlock.
 */
final class PacketDeadlockDetector {
    private PacketDeadlockDetector() {}

    /** The fill is the places in use in a switch's store. The cycle that is returned names only the channels of links. */
    static List<Channel> findDeadlock(
            PacketPool pool, OutputPort[] ports, Set<Packet> awaitingStore, IntUnaryOperator storeFill) {
        Map<Channel, Set<Channel>> waitsFor = new LinkedHashMap<>();
        Set<Channel> moving = new HashSet<>();
        pool.live()
                .filter(packet -> packet.sender == Packet.SET_ASIDE
                        || (packet.sender >= 0 && ports[packet.sender].lacksCredits(packet.heldChannel)))
                .forEach(packet -> {
                    Channel held = packet.sender == Packet.SET_ASIDE
                            ? store(packet.switchId)
                            : new Channel(packet.sender, packet.heldChannel);
                    if (packet.queued || awaitingStore.contains(packet)) {
                        waitsFor.computeIfAbsent(held, unseen -> new LinkedHashSet<>())
                                .addAll(awaited(packet, ports));
                    } else {
                        moving.add(held);
                    }
                });
        // A place that no stored packet has is about to come free.
        pool.live()
                .filter(packet -> packet.sender == Packet.SET_ASIDE)
                .collect(Collectors.groupingBy(packet -> packet.switchId, Collectors.counting()))
                .forEach((switchId, stored) -> {
                    if (stored < storeFill.applyAsInt(switchId)) {
                        moving.add(store(switchId));
                    }
                });
        waitsFor.keySet().removeAll(moving);
        for (boolean struck = true; struck; ) {
            struck = waitsFor.values().removeIf(awaited -> !waitsFor.keySet().containsAll(awaited));
        }
        return waitsFor.isEmpty()
                ? List.of()
                : ChannelCycles.find(waitsFor).stream()
                        .filter(channel -> channel.port() != Network.NONE)
                        .toList();
    }

    private static List<Channel> awaited(Packet packet, OutputPort[] ports) {
        return packet.queued
                ? ports[packet.output]
                        .channelsFor(packet)
                        .mapToObj(channel -> new Channel(packet.output, channel))
                        .toList()
                : List.of(store(packet.switchId));
    }

    private static Channel store(int switchId) {
        return new Channel(Network.NONE, switchId);
    }
}
