package dev.heddle.engine.flit;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;

/** Shows a head to the routing, and stores the candidates with its packet. */
final class RouteUnit implements Hop {
    private final Network network;
    private final Routing routing;
    private final int channelBits;
    private final Packets packets;
    private final OutputChannels outputs;

    private int packet;
    private int channel;
    private int switchId;

    RouteUnit(FlitFabric fabric, Packets packets, OutputChannels outputs) {
        this.network = fabric.network();
        this.routing = fabric.routing();
        this.channelBits = fabric.design().channelBits();
        this.packets = packets;
        this.outputs = outputs;
    }

    void route(int inputChannel, int head) {
        channel = inputChannel;
        packet = head;
        switchId = network.switchOf(inputChannel >> channelBits);
        packets.beginRoute(head);
        routing.route(this);
    }

    @Override
    public int switchId() {
        return switchId;
    }

    @Override
    public int destination() {
        return packets.destination(packet);
    }

    @Override
    public boolean entering() {
        return packets.hops(packet) == 1;
    }

    @Override
    public int inputChannel() {
        return channel & ((1 << channelBits) - 1);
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

    @Override
    public int backlog(int port) {
        return outputs.backlog(network.port(switchId, port));
    }

    @Override
    public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {
        packets.addCandidate(packet, network.port(switchId, port), Terms.of(channels, rank, needsEmpty));
    }
}
