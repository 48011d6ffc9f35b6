package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.routing.Hop;

/** Gives routed heads an output channel. A head asks for every available channel that its candidates allow. */
final class ChannelAllocator {
    /** The input channels whose front packet is routed and holds no output. */
    final IntList waiting = new IntList();

    private final int channelBits;
    private final int patience;
    private final Packets packets;
    private final InputBuffers inputs;
    private final OutputChannels outputs;
    private final Allocator allocator;

    ChannelAllocator(FlitFabric fabric, Packets packets, InputBuffers inputs, OutputChannels outputs) {
        this.channelBits = fabric.design().channelBits();
        this.patience =
                (int) (fabric.routing().patience() * fabric.design().speedups().internal());
        this.packets = packets;
        this.inputs = inputs;
        this.outputs = outputs;
        int channels = fabric.network().switchPorts() << channelBits;
        allocator = fabric.design().channelAllocator().create(channels, channels, false);
    }

    /** Connects the winners and moves them from {@link #waiting} to the given list. */
    void allocate(IntList connected) {
        for (int i = 0; i < waiting.size(); i++) {
            request(waiting.get(i));
        }
        Matches matches = allocator.allocate();
        for (int i = 0; i < matches.size(); i++) {
            inputs.connect(matches.input(i), matches.output(i));
            outputs.hold(matches.output(i));
            connected.add(matches.input(i));
        }
        int kept = 0;
        for (int i = 0; i < waiting.size(); i++) {
            int channel = waiting.get(i);
            waiting.set(kept, channel);
            kept += inputs.output(channel) >>> 31;
        }
        waiting.truncate(kept);
    }

    private void request(int channel) {
        int packet = inputs.front(channel);
        long found = 0;
        for (int candidate = 0; candidate < packets.candidates(packet); candidate++) {
            int port = packets.candidatePort(packet, candidate);
            int terms = packets.candidateTerms(packet, candidate);
            if (Terms.rank(terms) == Hop.LAST_RESORT
                    && (found != 0 || (candidate > 0 && packets.waitInVain(packet) < patience))) {
                return;
            }
            long available = outputs.available(port, terms);
            found |= available;
            for (long rest = available; rest != 0; rest &= rest - 1) {
                allocator.request(
                        channel,
                        port << channelBits | Long.numberOfTrailingZeros(rest),
                        Arbiters.tag(Terms.rank(terms), 0));
            }
        }
    }
}
