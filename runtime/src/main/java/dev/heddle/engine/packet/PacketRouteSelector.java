package dev.heddle.engine.packet;

import dev.heddle.engine.PacketRandom;
import dev.heddle.engine.packet.port.OutputPorts;
import dev.heddle.engine.packet.state.CableTable;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.topology.Network;

/**
 * Shows a packet to the routing, and notes one candidate in the packet. Of several it takes the least congested of the best rank.
 * A packet cannot leave its queue for another, so one that needs an empty channel takes only a channel whose credits cover it and
 * all before it: it then waits for nothing but the link.
 */
final class PacketRouteSelector implements Hop {
    /** A deferred packet is routed so often in the time that a link takes for one buffer. */
    static final int TRIES_PER_BUFFER = 4;

    private static final int MOST_DEFERRALS = 32 * TRIES_PER_BUFFER;

    private static final int TIE_BITS = 16;

    private final Network network;
    private final int bufferBlocks;
    private final boolean chooses;
    private final int[] levelOfFlow;
    private final PacketPool packets;
    private final PortTable ports;
    private final OutputPorts outputs;
    private final CableTable cables;
    private int packet;
    private int switchId;
    private long now;
    private long best;
    private boolean hasGraded;

    PacketRouteSelector(PacketFabric fabric, RegionState region, OutputPorts outputs) {
        this.outputs = outputs;
        network = fabric.network();
        bufferBlocks = fabric.hardware().bufferBlocks();
        chooses = fabric.routing().maxCandidates() > 1;
        levelOfFlow = fabric.levelOfTraffic().stream()
                .mapToInt(level -> level.map(Qos.Level::number).orElse(ANY_LEVEL))
                .toArray();
        packets = region.packets();
        ports = region.ports();
        cables = region.cables();
    }

    /** Forgets the packet's output, ready for the offers. */
    Hop show(int waiting, long time) {
        packet = waiting;
        switchId = cables.farSwitch(packets.sender(waiting));
        now = time;
        best = Long.MAX_VALUE;
        hasGraded = false;
        packets.output(waiting, Network.NONE);
        return this;
    }

    /** Whether a choice holds only for the moment in which it is made. */
    boolean chooses() {
        return chooses;
    }

    @Override
    public int switchId() {
        return switchId;
    }

    /** An acknowledgement has none. */
    @Override
    public int level() {
        int flow = packets.flow(packet);
        return flow < 0 ? ANY_LEVEL : levelOfFlow[flow];
    }

    @Override
    public int destination() {
        return packets.destination(packet);
    }

    @Override
    public boolean entering() {
        return packets.hops(packet) == 1 || packets.place(packet) == PacketPool.SET_ASIDE;
    }

    @Override
    public int inputChannel() {
        return packets.heldChannel(packet) % ports.classes();
    }

    @Override
    public int note() {
        return packets.note(packet);
    }

    @Override
    public void note(int value) {
        packets.note(packet, value);
    }

    @Override
    public int draw(int bound) {
        return packets.draw(packet, bound);
    }

    /** A block stands for a flit. */
    @Override
    public int backlog(int port) {
        int output = network.port(switchId, port);
        outputs.catchUp(output, now);
        return ports.congestion(output);
    }

    @Override
    public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {
        offer(port, channels, rank, needsEmpty && rank == PREFERRED ? packets.blocks(packet) : Integer.MIN_VALUE);
    }

    /**
     * Ties must fall anew for each packet. If they follow a fixed order, flows stay on the same links for long, and overload the
     * links down the tree, which offer no choice. No packet waits behind one for another output, so none needs an empty channel.
     */
    @Override
    public void offerEqual(int port, ChannelRange channels, boolean needsEmpty) {
        int output = network.port(switchId(), port);
        int arrival = PacketRandom.below(
                Integer.MAX_VALUE,
                Long.hashCode(now) + cables.farInput(packets.sender(packet)) * PacketRandom.INCREMENT);
        long load = ports.isUp(output) ? backlog(port) : Integer.MAX_VALUE;
        long cost = load << TIE_BITS | PacketRandom.below(1 << TIE_BITS, arrival + output * PacketRandom.INCREMENT);
        if (cost < best) {
            best = cost;
            packets.output(packet, output);
            packets.routeClass(packet, channels.first());
        }
    }

    /** The reserve is a share of the buffer. */
    @Override
    public void offerGraded(int port, ChannelRange channels, int grade, int grades) {
        hasGraded = true;
        int blocks = packets.blocks(packet);
        offer(port, channels, PREFERRED, blocks + grade * (bufferBlocks - blocks) / grades);
    }

    /** Whether a packet that has just been routed found too little room, and should rather try again than take its last resort. Counts that try. */
    boolean defers(int routed) {
        boolean defers = hasGraded && best >> Integer.SIZE == LAST_RESORT && packets.defer(routed) < MOST_DEFERRALS;
        hasGraded = false;
        return defers;
    }

    private void offer(int port, ChannelRange channels, int rank, int leastRoom) {
        int output = network.port(switchId, port);
        if (chooses) {
            long cost = (long) rank << Integer.SIZE | backlog(port);
            if (cost >= best
                    || ports.room(output, packets.lane(packet) * ports.classes() + channels.first()) < leastRoom) {
                return;
            }
            best = cost;
        }
        packets.output(packet, output);
        if (ports.classes() > 1) {
            packets.routeClass(packet, channels.first());
        }
    }
}
