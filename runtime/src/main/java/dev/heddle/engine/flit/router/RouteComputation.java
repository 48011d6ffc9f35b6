package dev.heddle.engine.flit.router;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.CandidateBits;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.FlowClass;
import dev.heddle.engine.flit.state.InputBuffers;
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
    private final FlowClass[] classes;
    private final int channelBits;
    private final int buffer;
    private final PacketTable packets;
    private final InputBuffers inputs;
    private final OutputChannels outputs;

    private final ChannelRange anyChannel;
    private final @Nullable FaultInjector faults;
    private final @Nullable StoreAdmission stores;

    private final @Nullable FlitTelemetry telemetry;

    private int packet;
    private int channel;
    private int switchId;

    /** The channel from which the packet's routing counts. */
    private int firstChannel;

    /** Among the equal ports that have been offered for the packet: the least load, and how many have it. */
    private int leastLoad;

    private int ties;

    public RouteComputation(
            FabricState state, PacketTable packets, RunState runState, @Nullable StoreAdmission stores) {
        FlitFabric fabric = state.fabric();
        inputs = state.inputs();
        this.stores = stores;

        telemetry = runState.hosts()
                .acknowledgingGates()
                .map(gates -> new FlitTelemetry(fabric, packets, gates))
                .orElse(null);
        this.network = fabric.network();
        this.routing = fabric.routing();
        classes = fabric.classes().toArray(FlowClass[]::new);
        this.channelBits = fabric.design().channelBits();
        this.buffer = fabric.design().buffer();
        this.packets = packets;
        outputs = state.outputs();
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
            (classes.length == 0 ? routing : ownRouting()).route(this);
        } else if (!faults.route(this) || (!faults.reroutes() && facesDeadLinks())) {
            divert();
        }
    }

    private Routing ownRouting() {
        int flow = packets.flow(packet);
        boolean hasClass = flow >= 0 && flow < classes.length;
        firstChannel = hasClass ? classes[flow].channels().first() : 0;
        return hasClass ? classes[flow].routing() : routing;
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
    public int source() {
        return packets.source(packet);
    }

    @Override
    public int inputPort() {
        return network.localPort(channel >> channelBits);
    }

    /** A buffer's flits all count for the port that its front packet holds or asks for. O(channels of the switch). */
    @Override
    public int queue(int atSwitch, int port) {
        int output = network.port(atSwitch, port);
        int flits = outputs.backlog(output, 0, anyChannel.last());
        for (int input = network.port(atSwitch, 0) << channelBits, end = network.port(atSwitch + 1, 0) << channelBits;
                input < end;
                input++) {
            flits += inputs.flits(input) > 0 && wantedPort(input) == output ? inputs.flits(input) : 0;
        }
        return flits;
    }

    private int wantedPort(int input) {
        if (inputs.output(input) != InputBuffers.NONE) {
            return inputs.output(input) >> channelBits;
        }
        int front = inputs.front(input);
        return front == PacketTable.NONE || packets.candidates(front) == 0
                ? Network.NONE
                : packets.candidatePort(front, 0);
    }

    @Override
    public int inputChannel() {
        return (channel & ((1 << channelBits) - 1)) - firstChannel;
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
        return outputs.backlog(network.port(switchId, port), 0, anyChannel.last());
    }

    @Override
    public int backlog(int port, ChannelRange channels) {
        return outputs.backlog(
                network.port(switchId, port), firstChannel + channels.first(), firstChannel + channels.last());
    }

    @Override
    public void offer(int port, ChannelRange channels, int rank, boolean needsEmpty) {
        packets.addCandidate(
                packet,
                network.port(switchId, port),
                CandidateBits.shifted(CandidateBits.of(channels, rank, needsEmpty), firstChannel));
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
                CandidateBits.shifted(
                        CandidateBits.reserving(channels, reserved, count > 1 && entering()), firstChannel));
    }
}
