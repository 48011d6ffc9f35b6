package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.InputBuffers;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.DropCause;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds the packets that dead links have cut, and removes their flits from one region at once. Every place that comes free
 * returns its credit. Costs a pass over all channels, so it serves faults and not single packets.
 *
 * <p>It works between rounds, with no mail under way. A packet has a row in each region that it stretches over, so all
 * regions first {@link #find} what is cut, and then each {@link #remove}s all that any has found.
 */
final class CutPacketRemoval {
    private final int channelBits;
    private final FabricState state;
    private final FlitRegion region;
    private final RerouteBuffers rerouteBuffers;
    private final InputBuffers inputs;
    private final BitSet deadPorts;
    private final long now;
    private final BitSet cut = new BitSet();

    /** The ports are both ends of each dead link. */
    CutPacketRemoval(FabricState state, FlitRegion region, BitSet deadPorts, long now) {
        this.channelBits = state.fabric().design().channelBits();
        this.state = state;
        this.region = region;
        this.rerouteBuffers = requireNonNull(region.rerouteBuffers);
        this.inputs = state.inputs();
        this.deadPorts = deadPorts;
        this.now = now;
    }

    /** Cuts all that one of the region's switches holds. */
    void cutSwitch(int switchId) {
        Network network = state.fabric().network();
        IntStream.range(network.port(switchId, 0) << channelBits, network.port(switchId + 1, 0) << channelBits)
                .forEach(channel ->
                        inputs.contents(channel, region.packets).keySet().forEach(cut::set));
        rerouteBuffers.stored(switchId).forEach(cut::set);
    }

    /** The {@linkplain PacketTable#identity identities} of the packets that are cut in this region. */
    LongStream find() {
        nameFlitsFromOtherRegions();
        flitsOnLinks().filter(flit -> isDead(Flit.channel(flit))).forEach(flit -> cut.set(Flit.packet(flit)));
        Stream.concat(region.injectors.senders(), rerouteBuffers.senders())
                .filter(sender -> sender.unsent > 0 && deadPorts.get(sender.port))
                .forEach(sender -> cut.set(sender.packet));
        inputChannels()
                .filter(channel -> facesDeadLink(channel) && inputs.hasSentHead(channel))
                .forEach(channel -> cut.set(inputs.front(channel)));
        return cut.stream().mapToLong(region.packets::identity);
    }

    /** A flit that has crossed a border names no packet. It belongs to the last head before it on its channel. */
    private void nameFlitsFromOtherRegions() {
        Map<Integer, Integer> lastHead = new HashMap<>();
        region.links.flits.pendingFrom(now).forEachOrdered(flits -> {
            for (int i = 0; i < flits.size(); i++) {
                long flit = flits.get(i);
                int channel = Flit.channel(flit);
                if (Flit.head(flit) == 1) {
                    lastHead.put(channel, Flit.packet(flit));
                } else if (Flit.packet(flit) == PacketTable.NONE) {
                    flits.set(i, Flit.of(lastHead.getOrDefault(channel, inputs.last(channel)), (int) flit));
                }
            }
        });
    }

    /** A head that has only been given a channel on a dead link gives it back. */
    void remove(Set<Long> identities) {
        region.packets
                .rows()
                .filter(packet -> identities.contains(region.packets.identity(packet)))
                .forEach(cut::set);
        BitSet disturbed = new BitSet();
        inputChannels()
                .filter(channel -> facesDeadLink(channel)
                        || (inputs.front(channel) != PacketTable.NONE && cut.get(inputs.front(channel))))
                .forEach(disturbed::set);
        region.switches.withdraw(disturbed);
        inputChannels()
                .filter(channel -> inputs.front(channel) != PacketTable.NONE)
                .forEach(channel -> removeFlits(channel, disturbed.get(channel)));
        flitsOnLinks().filter(this::isCut).forEach(flit -> returnCredits(Flit.channel(flit), 1));
        region.links.flits.pending().forEach(flits -> flits.removeIf(this::isCut));
        region.injectors.senders().forEach(sender -> sender.abandon(cut));
        rerouteBuffers.abandon(cut);
        cut.stream().forEach(packet -> region.packets.drop(packet, now, DropCause.CUT));
    }

    private void removeFlits(int channel, boolean isWithdrawn) {
        int front = inputs.front(channel);
        returnCredits(channel, inputs.remove(channel, cut, region.packets));
        if (isWithdrawn && inputs.front(channel) != PacketTable.NONE) {
            region.switches.resume(channel, inputs.front(channel) == front, now);
        }
    }

    private IntStream inputChannels() {
        RegionPartition partition = state.partition();
        return IntStream.range(
                partition.firstPort(region.number) << channelBits,
                partition.firstPort(region.number + 1) << channelBits);
    }

    private boolean isDead(int channel) {
        return deadPorts.get(channel >> channelBits);
    }

    private boolean facesDeadLink(int input) {
        return inputs.output(input) != InputBuffers.NONE && isDead(inputs.output(input));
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
