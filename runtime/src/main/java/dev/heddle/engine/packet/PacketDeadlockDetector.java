package dev.heddle.engine.packet;

import dev.heddle.engine.packet.state.InputQueues;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.Channel;
import dev.heddle.routing.analysis.ChannelCycles;
import dev.heddle.topology.Network;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Looks once for a deadlock in the packet engine: channels that lack credits, and whose credits are all held by packets that
 * queue for such channels. A store for packets set aside counts as a channel whose credits are its places. Only a full store, or
 * a routing too large for the static search, can get here with a deadlock.
 */
final class PacketDeadlockDetector {
    private final PacketEngine engine;
    private final Optional<FaultInjector> faults;
    private final Map<Channel, Integer> returning = new HashMap<>();

    /** In the order of the channels, so that the cycle that is named does not depend on the regions. */
    private final Map<Channel, Set<Channel>> waitsFor = new TreeMap<>(PacketDeadlockDetector::compare);

    private final Set<Channel> moving = new HashSet<>();

    /** By switch, the packets in its store. */
    private final Map<Integer, Integer> stored = new HashMap<>();

    PacketDeadlockDetector(PacketEngine engine, Optional<FaultInjector> faults) {
        this.engine = engine;
        this.faults = faults;
        engine.regions.forEach(region -> returning.putAll(region.credits.underWay()));
    }

    private static int compare(Channel one, Channel other) {
        return Comparator.comparingInt(Channel::port)
                .thenComparingInt(Channel::number)
                .compare(one, other);
    }

    /** The cycle that is returned names only the channels of links. */
    List<Channel> findDeadlock() {
        engine.regions.forEach(this::noteWaits);
        // A place that no stored packet has is about to come free.
        stored.forEach((switchId, packets) -> {
            if (packets < faults.orElseThrow().stores().fill(switchId)) {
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

    private void noteWaits(PacketRegion region) {
        PacketPool packets = region.state.packets();
        Set<Integer> awaitingStore =
                faults.isEmpty() ? Set.of() : region.rerouting().awaitingStore();
        BitSet queued = new BitSet();
        engine.subnet
                .hardware
                .network()
                .linkedPorts()
                .filter(port -> region.state.owns(port) && engine.subnet.ports.waitingLanes(port) != 0)
                .flatMap(region.state.queues()::waitingFor)
                .forEach(queued::set);
        for (int packet : packets.live().toArray()) {
            int sender = packets.sender(packet);
            boolean isStored = packets.place(packet) == PacketPool.SET_ASIDE;
            Channel held =
                    isStored ? store(region.state.switchOf(packet)) : new Channel(sender, packets.heldChannel(packet));
            if (isStored) {
                stored.merge(region.state.switchOf(packet), 1, Integer::sum);
            } else if (packets.place(packet) != PacketPool.IN_FABRIC || !lacksCredits(held)) {
                continue;
            }
            if (queued.get(packet)) {
                int output = packets.output(packet);
                region.arbiters
                        .channelsFor(output, packet)
                        .forEach(channel -> awaitedBy(held).add(new Channel(output, channel)));
            } else if (awaitingStore.contains(packet)) {
                awaitedBy(held).add(store(region.state.switchOf(packet)));
            } else {
                moving.add(held);
            }
        }
    }

    private Set<Channel> awaitedBy(Channel held) {
        return waitsFor.computeIfAbsent(held, unseen -> new TreeSet<>(PacketDeadlockDetector::compare));
    }

    /** Whether the front packet that may take a channel lacks credits there, even with those on their way back. */
    private boolean lacksCredits(Channel channel) {
        PacketRegion region = engine.regionOfPort(channel.port());
        int front =
                region.state.queues().peek(channel.port(), region.arbiters.queueOf(channel.port(), channel.number()));
        return front != InputQueues.NONE
                && region.state.packets().blocks(front)
                        > engine.subnet.ports.credits(channel.port(), channel.number())
                                + returning.getOrDefault(channel, 0);
    }

    private static Channel store(int switchId) {
        return new Channel(Network.NONE, switchId);
    }
}
