package dev.heddle.engine.packet;

import dev.heddle.engine.PacketRandom;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;

/** Shows a packet to the routing, and notes its one candidate in the packet. */
final class PacketRouter implements Hop {
    private final Network network;
    private final Routing routing;
    private final OutputPort[] ports;

    private Packet packet = new Packet(-1);

    private long now;

    PacketRouter(PacketFabric fabric, OutputPort[] ports) {
        this.network = fabric.network();
        this.routing = fabric.routing();
        this.ports = ports;
    }

    void route(Packet arrived, long time) {
        packet = arrived;
        now = time;

        arrived.hops++;
        routing.route(this);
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
        return packet.hops == 1;
    }

    @Override
    public int inputChannel() {
        return packet.routeClass;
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
        packet.output = network.port(packet.switchId, port);
        packet.routeClass = channels.first();
    }
}
