package dev.heddle.engine.flit;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.CandidateBits;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.OutputChannels;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where switches take packets in, to drop them or to send them on by new tables. A reroute buffer is a further host on each
 * switch, so what goes in and out competes for the crossbar and takes its time. It holds any number of packets.
 */
final class RerouteBuffers {
    private final Network network;
    private final int channelBits;
    private final int firstPort;
    private final int anyChannel;
    private final FaultInjector faults;
    private final PacketTable packets;
    private final OutputChannels outputs;

    /** By switch; only those that have something to send. */
    private final Map<Integer, RerouteBuffer> busy = new TreeMap<>();

    private record RerouteBuffer(FlitSender sender, Deque<Integer> stored) {}

    RerouteBuffers(FlitFabric fabric, FaultInjector faults, PacketTable packets, OutputChannels outputs) {
        this.network = fabric.network();
        this.channelBits = fabric.design().channelBits();
        this.faults = faults;
        this.packets = packets;
        this.outputs = outputs;

        firstPort = network.ports() - network.switches();
        anyChannel = CandidateBits.of(ChannelRange.all(fabric.design().channels()), Hop.PREFERRED, false);
    }

    boolean has(int channel) {
        return channel >> channelBits >= firstPort;
    }

    /** Both ends of a switch's link to its reroute buffer. */
    IntStream ports(int switchId) {
        return IntStream.of(firstPort + switchId, network.peer(firstPort + switchId));
    }

    void receive(long flit, long now) {
        if (Flit.tail(flit) == 0) {
            return;
        }
        int packet = Flit.packet(flit);
        packets.uncountHop(packet);
        int switchId = (Flit.channel(flit) >> channelBits) - firstPort;
        faults.takeIn(switchId, packets.destination(packet))
                .ifPresentOrElse(
                        cause -> packets.drop(packet, now, cause),
                        () -> busy.computeIfAbsent(switchId, this::open)
                                .stored()
                                .add(packet));
    }

    private RerouteBuffer open(int switchId) {
        return new RerouteBuffer(new FlitSender(firstPort + switchId, channelBits, outputs), new ArrayDeque<>());
    }

    /** Adds the flits that the reroute buffers send to the batch. */
    void runCycle(LongBatch departures) {
        if (!busy.isEmpty()) {
            busy.values().removeIf(buffer -> !send(buffer, departures));
        }
    }

    /** Returns whether it may have more to send. */
    private boolean send(RerouteBuffer buffer, LongBatch departures) {
        FlitSender sender = buffer.sender();
        if (sender.unsent == 0 && !buffer.stored().isEmpty() && sender.usable(anyChannel) != 0) {
            int packet = buffer.stored().remove();
            sender.begin(packet, packets.size(packet), sender.usable(anyChannel));
        }
        if (sender.unsent > 0 && sender.hasCredit()) {
            departures.add(sender.takeFlit());
        }
        return sender.unsent > 0 || !buffer.stored().isEmpty();
    }

    Stream<FlitSender> senders() {
        return busy.values().stream().map(RerouteBuffer::sender);
    }

    /** Hands over what a failed switch had stored. */
    void empty(int switchId, IntConsumer packetLost) {
        RerouteBuffer buffer = busy.get(switchId);
        while (buffer != null && !buffer.stored().isEmpty()) {
            packetLost.accept(buffer.stored().remove());
        }
    }
}
