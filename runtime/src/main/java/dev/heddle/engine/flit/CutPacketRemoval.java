package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.InputBuffers;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.workload.traffic.DropCause;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds the packets that dead links have cut, and removes their flits from the whole fabric at once. Every place that
 * comes free returns its credit. Costs a pass over all channels, so it serves faults and not single packets.
 */
final class CutPacketRemoval {
    private final int channelBits;
    private final FabricState state;
    private final Region region;
    private final InputBuffers inputs;
    private final List<FlitSender> senders;
    private final int inputChannels;
    private final BitSet cut = new BitSet();

    CutPacketRemoval(FabricState state, Region region) {
        this.channelBits = state.fabric().design().channelBits();
        this.state = state;
        this.region = region;
        this.inputs = state.inputs();
        senders = Stream.concat(
                        region.hosts.senders(),
                        requireNonNull(region.rerouteBuffers).senders())
                .toList();
        inputChannels = state.fabric().network().switchPorts() << channelBits;
    }

    void cut(int packet) {
        cut.set(packet);
    }

    /** Cuts all that a port has buffered. */
    void cutBuffers(int port) {
        IntStream.range(port << channelBits, (port + 1) << channelBits)
                .forEach(channel ->
                        inputs.contents(channel, region.packets).keySet().forEach(cut::set));
    }

    /** The ports are both ends of each dead link. A head that has only been given a channel there gives it back. */
    void run(BitSet deadPorts, long now) {
        IntPredicate isDead = channel -> deadPorts.get(channel >> channelBits);
        flitsOnLinks().filter(flit -> isDead.test(Flit.channel(flit))).forEach(flit -> cut.set(Flit.packet(flit)));
        senders.stream()
                .filter(sender -> sender.unsent > 0 && deadPorts.get(sender.port))
                .forEach(sender -> cut.set(sender.packet));
        int[] facingDead = IntStream.range(0, inputChannels)
                .filter(channel -> inputs.output(channel) != InputBuffers.NONE && isDead.test(inputs.output(channel)))
                .toArray();
        IntStream.of(facingDead).filter(inputs::hasSentHead).forEach(channel -> cut.set(inputs.front(channel)));

        BitSet disturbed = new BitSet();
        IntStream.of(facingDead).forEach(disturbed::set);
        IntStream.range(0, inputChannels)
                .filter(channel -> inputs.front(channel) != PacketTable.NONE && cut.get(inputs.front(channel)))
                .forEach(disturbed::set);
        region.switches.withdraw(disturbed);
        removeFlits(disturbed, now);
        cut.stream().forEach(packet -> region.packets.drop(packet, now, DropCause.CUT));
    }

    private void removeFlits(BitSet disturbed, long now) {
        for (int channel = 0; channel < inputChannels; channel++) {
            int front = inputs.front(channel);
            if (front != PacketTable.NONE) {
                returnCredits(channel, inputs.remove(channel, cut, region.packets));
            }
            if (disturbed.get(channel) && inputs.front(channel) != PacketTable.NONE) {
                region.switches.resume(channel, inputs.front(channel) == front, now);
            }
        }
        flitsOnLinks().filter(this::isCut).forEach(flit -> returnCredits(Flit.channel(flit), 1));
        region.links.flits.pending().forEach(flits -> flits.removeIf(this::isCut));
        region.hosts.senders().forEach(sender -> sender.abandon(cut));
        requireNonNull(region.rerouteBuffers).abandon(cut);
    }

    private void returnCredits(int input, int count) {
        state.outputs().returnCredits(state.linkTable().across(input), count);
    }

    private LongStream flitsOnLinks() {
        return region.links.flits.pending().flatMapToLong(LongBatch::stream);
    }

    private boolean isCut(long flit) {
        return cut.get(Flit.packet(flit));
    }
}
