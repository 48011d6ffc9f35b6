package dev.heddle.engine.flit;

import dev.heddle.fault.FaultRun;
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
 * Where switches take packets in, to drop them or to send them on by new tables. A siding is a further host on each
 * switch, so what goes in and out competes for the crossbar and takes its time. It holds any number of packets.
 */
final class Sidings {
    private final Network network;
    private final int channelBits;
    private final int firstPort;
    private final int anyChannel;
    private final FaultRun faults;
    private final Packets packets;
    private final OutputChannels outputs;

    /** By switch; only those that have something to send. */
    private final Map<Integer, Siding> busy = new TreeMap<>();

    private record Siding(Sender sender, Deque<Integer> stored) {}

    Sidings(FlitFabric fabric, FaultRun faults, Packets packets, OutputChannels outputs) {
        this.network = fabric.network();
        this.channelBits = fabric.design().channelBits();
        this.faults = faults;
        this.packets = packets;
        this.outputs = outputs;

        firstPort = network.ports() - network.switches();
        anyChannel = Terms.of(ChannelRange.all(fabric.design().channels()), Hop.PREFERRED, false);
    }

    boolean has(int channel) {
        return channel >> channelBits >= firstPort;
    }

    /** Both ends of a switch's link to its siding. */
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

    private Siding open(int switchId) {
        return new Siding(new Sender(firstPort + switchId, channelBits, outputs), new ArrayDeque<>());
    }

    /** Adds the flits that the sidings send to the batch. */
    void runCycle(Batch departures) {
        if (!busy.isEmpty()) {
            busy.values().removeIf(siding -> !send(siding, departures));
        }
    }

    /** Returns whether it may have more to send. */
    private boolean send(Siding siding, Batch departures) {
        Sender sender = siding.sender();
        if (sender.unsent == 0 && !siding.stored().isEmpty() && sender.usable(anyChannel) != 0) {
            int packet = siding.stored().remove();
            sender.begin(packet, packets.size(packet), sender.usable(anyChannel));
        }
        if (sender.unsent > 0 && sender.hasCredit()) {
            departures.add(sender.takeFlit());
        }
        return sender.unsent > 0 || !siding.stored().isEmpty();
    }

    Stream<Sender> senders() {
        return busy.values().stream().map(Siding::sender);
    }

    /** Hands over what a failed switch had stored. */
    void empty(int switchId, IntConsumer packetLost) {
        Siding siding = busy.get(switchId);
        while (siding != null && !siding.stored().isEmpty()) {
            packetLost.accept(siding.stored().remove());
        }
    }
}
