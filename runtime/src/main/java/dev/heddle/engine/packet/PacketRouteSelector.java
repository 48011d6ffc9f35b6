package dev.heddle.engine.packet;

import dev.heddle.engine.PacketRandom;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.topology.Network;

/**
 * Shows a packet to the routing, and notes one candidate in the packet. Of several it takes the least congested of the
 * best rank. A packet cannot leave its queue for another, so one that needs an empty channel takes only a channel whose
 * credits cover it and all before it: it then waits for nothing but the link.
 */
final class PacketRouteSelector implements Hop {
    /** A deferred packet is routed so often in the time that a link takes for one buffer. */
    static final int TRIES_PER_BUFFER = 4;

    private static final int MOST_DEFERRALS = 32 * TRIES_PER_BUFFER;

    private final Network network;
    private final int bufferBlocks;
    private final int classes;
    private final boolean chooses;
    private final OutputPort[] ports;
    private Packet packet = new Packet(-1);
    private long now;
    private long best;
    private boolean hasGraded;

    PacketRouteSelector(PacketFabric fabric, OutputPort[] ports) {
        this.network = fabric.network();
        this.classes = fabric.classes();
        this.chooses = fabric.routing().maxCandidates() > 1;
        this.ports = ports;
        bufferBlocks = fabric.hardware().bufferBlocks();
    }

    /** Forgets the packet's output, ready for the offers. */
    Hop show(Packet waiting, long time) {
        packet = waiting;
        now = time;
        best = Long.MAX_VALUE;
        hasGraded = false;
        waiting.output = Network.NONE;
        return this;
    }

    /** Whether a choice holds only for the moment in which it is made. */
    boolean chooses() {
        return chooses;
    }

    @Override
    public int switchId() {
        return packet.switchId;
    }

    @Override
    public int destination() {
        return packet.destination;
    }

    @Override
    public boolean entering() {
        return packet.hops == 1 || packet.sender == Packet.SET_ASIDE;
    }

    @Override
    public int inputChannel() {
        return packet.heldChannel % classes;
    }

    @Override
    public int note() {
        return packet.note;
    }

    @Override
    public void note(int value) {
        packet.note = value;
    }

    @Override
    public int draw(int bound) {
        packet.random += PacketRandom.INCREMENT;
        return PacketRandom.below(bound, packet.random);
    }

    /** A block stands for a flit. */
    @Override
    public int backlog(int port) {
        OutputPort output = ports[network.port(packet.switchId, port)];
        output.credits.collect(now);
        return output.congestion();
    }

    @Override
    public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {

        offer(port, channels, rank, needsEmpty && rank == PREFERRED ? packet.blocks : Integer.MIN_VALUE);
    }

    /** The reserve is a share of the buffer. */
    @Override
    public void offerGraded(int port, ChannelRange channels, int grade, int grades) {
        hasGraded = true;
        offer(port, channels, PREFERRED, packet.blocks + grade * (bufferBlocks - packet.blocks) / grades);
    }

    /** Whether a packet that has just been routed found too little room, and should rather try again than take its last resort. Counts that try. */
    boolean defers(Packet routed) {
        boolean defers = hasGraded && best >> Integer.SIZE == LAST_RESORT && routed.deferrals++ < MOST_DEFERRALS;
        hasGraded = false;
        return defers;
    }

    private void offer(int port, ChannelRange channels, int rank, int leastRoom) {
        int output = network.port(packet.switchId, port);
        if (chooses) {
            long cost = (long) rank << Integer.SIZE | backlog(port);
            if (cost >= best || ports[output].room(packet.lane * classes + channels.first()) < leastRoom) {
                return;
            }
            best = cost;
        }
        packet.output = output;
        packet.routeClass = channels.first();
    }
}
