package dev.heddle.engine.flit.router;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.topology.Network;

/** Lets each head hear the {@link DrainTimes} of the link that it has come over, and add its source's if it had to wait for that link. */
final class FlitTelemetry {
    private final FlitFabric fabric;
    private final PacketTable packets;
    private final ThrottleGates gates;

    FlitTelemetry(FlitFabric fabric, PacketTable packets, ThrottleGates gates) {
        this.fabric = fabric;
        this.packets = packets;
        this.gates = gates;
    }

    /** The heads are being routed. */
    void exchange(LongBatch heads, long now) {
        for (int i = 0; i < heads.size(); i++) {
            int head = Flit.packet(heads.get(i));
            if (!packets.isAcknowledgement(head)) {
                exchange(head, Flit.channel(heads.get(i)) >> fabric.design().channelBits(), now);
            }
        }
    }

    /** A head has waited if its hop took a packet time and a switch's delay longer than in an empty fabric. */
    private void exchange(int head, int inputPort, long now) {
        Network network = fabric.network();
        int sender = network.peer(inputPort);
        if (sender == network.endpointPort(packets.source(head))) {
            packets.ownDrain(head, gates.drainTime(packets.source(head), 0));
        }
        boolean waited = packets.timeHop(head, now)
                > fabric.latency().of(network, sender)
                        + 2L * fabric.design().delays().throughSwitch()
                        + packets.size(head);
        packets.hearDrain(head, gates.telemetry(0).report(inputPort, waited ? packets.ownDrain(head) : 0, now));
    }
}
