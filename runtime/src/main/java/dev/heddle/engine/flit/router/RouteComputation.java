package dev.heddle.engine.flit.router;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.CandidateBits;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.OutputChannels;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;
import org.jspecify.annotations.Nullable;

/** Shows a head to the routing, and stores the candidates with its packet. */
public final class RouteComputation implements Hop {
    private final Network network;
    private final Routing routing;
    private final int channelBits;
    private final int buffer;
    private final PacketTable packets;
    private final OutputChannels outputs;

    private final ChannelRange anyChannel;
    private final @Nullable FaultInjector faults;
    private final @Nullable StoreAdmission stores;

    private final @Nullable FlitTelemetry telemetry;

    private int packet;
    private int channel;
    private int switchId;

    /** Among the equal ports that have been offered for the packet: the least load, and how many have it. */
    private int leastLoad;

    private int ties;

    public RouteComputation(
            FlitFabric fabric,
            PacketTable packets,
            OutputChannels outputs,
            RunState runState,
            @Nullable StoreAdmission stores) {
        this.stores = stores;

        telemetry = runState.hosts()
                .acknowledgingGates()
                .map(gates -> new FlitTelemetry(fabric, packets, gates))
                .orElse(null);
        this.network = fabric.network();
        this.routing = fabric.routing();
        this.channelBits = fabric.design().channelBits();
        this.buffer = fabric.design().buffer();
        this.packets = packets;
        this.outputs = outputs;
        faults = runState.faults().orElse(null);
        anyChannel = ChannelRange.all(fabric.design().channels());
    }

    void route(LongBatch heads, long now) {
        for (int i = 0, end = heads.size(); i < end; i++) {
            route(Flit.channel(heads.get(i)), Flit.packet(heads.get(i)));
        }
        if (telemetry != null) {
            telemetry.exchange(heads, now);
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
        } else {
            requireNonNull(stores).withdraw(switchId, head);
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

    /** To the reroute buffer, on the switch's last port. A packet that is to be set aside must first have a place there. */
    private void divert() {
        packets.forgetCandidates(packet);
        StoreAdmission admission = requireNonNull(stores);
        boolean isLost = requireNonNull(faults).loss(switchId, destination()).isPresent();
        if (isLost) {
            admission.withdraw(switchId, packet);
        }
        if (isLost || admission.request(switchId, packet)) {
            offer(network.radix(switchId) - 1, anyChannel);
        }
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
        return network.isEndpoint(network.peer(channel >> channelBits));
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
        return backlog(port, anyChannel);
    }

    @Override
    public int backlog(int port, ChannelRange channels) {
        return outputs.backlog(network.port(switchId, port), channels);
    }

    @Override
    public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {
        packets.addCandidate(packet, network.port(switchId, port), CandidateBits.of(channels, rank, needsEmpty));
    }

    /** A channel that a packet holds counts as full, since the credits show its flits only once they have left. */
    @Override
    public void offerEqual(int port, ChannelRange channels, boolean needsEmpty) {
        int output = network.port(switchId, port);
        int load = outputs.isDown(output) ? Integer.MAX_VALUE : backlog(port) + buffer * outputs.heldChannels(output);
        if (packets.candidates(packet) == 0 || load < leastLoad) {
            leastLoad = load;
            ties = 0;
        }
        if (load == leastLoad && (++ties == 1 || draw(ties) == 0)) {
            packets.forgetCandidates(packet);
            offer(port, channels, PREFERRED, needsEmpty);
        }
    }

    /** The reserve is a channel for each lower grade, or a share if there are too few. A new packet also spares the last empty one. */
    @Override
    public void offerGraded(int port, ChannelRange channels, int grade, int grades) {
        int count = channels.last() - channels.first() + 1;
        int reserved = Math.min(grade, grade * count / grades);
        packets.addCandidate(
                packet,
                network.port(switchId, port),
                CandidateBits.reserving(channels, reserved, count > 1 && entering()));
    }
}
