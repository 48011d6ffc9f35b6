package dev.heddle.engine.packet;

import dev.heddle.engine.IntList;
import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.host.SourceQueue;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.stream.Stream;

/** All packets that a run has needed at once, by their number. */
final class PacketPool {
    private Packet[] all = new Packet[0];
    private final IntList free = new IntList();

    Packet get(int id) {
        return all[id];
    }

    /** Takes the source's front packet. Its random choices follow from its flow, so a flow keeps one path. */
    Packet create(SourceQueue source, int lane, int sourceSeed, long now) {
        Packet packet = create(source.host(), source.destination(), source.size(), lane, sourceSeed);
        packet.traffic = source.traffic();
        packet.created = source.created();
        source.take(now);
        return packet;
    }

    /** To the source of a packet, on the same lane. */
    Packet createAcknowledgement(Packet data, int size) {
        Packet packet =
                create(/* source= */ data.destination, /* destination= */ data.source, size, data.lane, data.random);
        packet.traffic = Packet.ACKNOWLEDGEMENT;
        packet.slowestDrain = data.slowestDrain;
        return packet;
    }

    private Packet create(int source, int destination, int size, int lane, int seed) {
        if (free.size() == 0) {
            grow();
        }
        Packet packet = all[free.removeLast()];
        packet.live = true;
        packet.source = source;
        packet.destination = destination;
        packet.size = size;
        packet.blocks = InfiniBandStandard.blocks(size);
        packet.lane = lane;
        packet.hops = 0;
        packet.note = 0;
        packet.routeClass = 0;
        packet.heldChannel = 0;
        packet.ownDrain = 0;
        packet.slowestDrain = 0;
        packet.random = PacketRandom.below(Integer.MAX_VALUE, seed + destination);
        packet.sender = Network.NONE;
        return packet;
    }

    private void grow() {
        int known = all.length;
        all = Arrays.copyOf(all, Math.max(64, 2 * known));
        for (int id = all.length - 1; id >= known; id--) {
            all[id] = new Packet(id);
            free.add(id);
        }
    }

    void recycle(Packet packet) {
        packet.live = false;
        free.add(packet.id);
    }

    Stream<Packet> live() {
        return Stream.of(all).filter(packet -> packet.live);
    }
}
