package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.fault.FaultRun;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;
import org.jspecify.annotations.Nullable;

/** Shows a head to the routing, and stores the candidates with its packet. */
final class RouteUnit implements Hop {
    private final Network network;
    private final Routing routing;
    private final int channelBits;
    private final Packets packets;
    private final OutputChannels outputs;

    private final ChannelRange anyChannel;
    private final @Nullable FaultRun faults;

    private int packet;
    private int channel;
    private int switchId;

    RouteUnit(FlitFabric fabric, Packets packets, OutputChannels outputs, @Nullable FaultRun faults) {
        this.network = fabric.network();
        this.routing = fabric.routing();
        this.channelBits = fabric.design().channelBits();
        this.packets = packets;
        this.outputs = outputs;
        this.faults = faults;
        anyChannel = ChannelRange.all(fabric.design().channels());
    }

    void route(Batch heads) {
        for (int i = 0, end = heads.size(); i < end; i++) {
            route(Flit.channel(heads.get(i)), Flit.packet(heads.get(i)));
        }
    }

    private void route(int inputChannel, int head) {
        show(inputChannel, head);
        packets.countHop(head);
        packets.forgetCandidates(head);
        if (faults == null) {
            routing.route(this);
        } else if (!faults.route(this) || (!faults.reroutes() && facesDeadLinks())) {
            divert();
        }
    }

    /** For a head that waits at a switch whose tables or ports have changed. */
    void reroute(int inputChannel, int head) {
        show(inputChannel, head);
        boolean reroutes = requireNonNull(faults).reroutes();
        if (reroutes) {
            packets.forgetCandidates(head);
        }
        if (reroutes ? !faults.route(this) : facesDeadLinks()) {
            divert();
        }
    }

    private void show(int inputChannel, int head) {
        channel = inputChannel;
        packet = head;
        switchId = network.switchOf(inputChannel >> channelBits);
    }

    /** One dead candidate is enough: a fixed routing may count on it as its escape. */
    private boolean facesDeadLinks() {
        for (int candidate = 0; candidate < packets.candidates(packet); candidate++) {
            if (outputs.isDown(packets.candidatePort(packet, candidate))) {
                return true;
            }
        }
        return false;
    }

    /** To the siding, on the switch's last port. */
    private void divert() {
        packets.forgetCandidates(packet);
        offer(network.radix(switchId) - 1, anyChannel);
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
        return network.isHost(network.peer(channel >> channelBits));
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
