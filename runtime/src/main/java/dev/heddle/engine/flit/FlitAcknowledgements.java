package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.workload.traffic.Delivery;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The acknowledgements of a region's hosts. Each is a packet of one flit, which goes ahead of its host's data and is like any
 * other from there on. Of those that wait at a host for the same source, only the last is sent.
 */
final class FlitAcknowledgements implements PacketTable.Listener {
    private final FabricState state;
    private final @Nullable ThrottleGates gates;

    /** By host, the reports that wait, by their destination. */
    private final Map<Integer, Map<Integer, Long>> waiting = new HashMap<>();

    /** The hosts whose link has taken one in this cycle. */
    private final BitSet sending = new BitSet();

    FlitAcknowledgements(FabricState state, RunState runState) {
        this.state = state;
        gates = runState.throttleGates().orElse(null);
    }

    @Override
    public void delivered(Delivery delivery, long now) {
        if (gates != null && gates.acknowledges(delivery)) {
            waiting.computeIfAbsent(delivery.destination, first -> new LinkedHashMap<>())
                    .put(delivery.source, delivery.slowestDrain);
        }
    }

    @Override
    public void acknowledged(int host, long report, long now) {
        requireNonNull(gates).acknowledge(host, 0, report, now);
    }

    boolean isIdle() {
        return waiting.isEmpty();
    }

    boolean takesLinkOf(int host) {
        return sending.get(host);
    }

    /** Adds those that leave to the batch. Call it before the hosts send data. */
    void runCycle(PacketTable packets, long now, LongBatch departures) {
        sending.clear();
        if (!waiting.isEmpty()) {
            waiting.entrySet().removeIf(host -> !send(host.getKey(), host.getValue(), packets, now, departures));
        }
    }

    /** Returns whether the host has more to send. */
    private boolean send(int host, Map<Integer, Long> reports, PacketTable packets, long now, LongBatch departures) {
        FlitSender sender = new FlitSender(state.fabric().network().endpointPort(host), state);
        long usable = sender.usable();
        if (usable != 0) {
            int destination = reports.keySet().iterator().next();
            sender.begin(
                    packets.createAcknowledgement(host, destination, requireNonNull(reports.remove(destination)), now),
                    1,
                    usable);
            departures.add(sender.takeFlit());
            sending.set(host);
            requireNonNull(gates).countAcknowledgement();
        }
        return !reports.isEmpty() && !state.outputs().isDown(sender.port);
    }
}
