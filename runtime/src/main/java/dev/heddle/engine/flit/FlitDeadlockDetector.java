package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.CandidateBits;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.InputBuffers;
import dev.heddle.engine.flit.state.LinkTable;
import dev.heddle.engine.flit.state.OutputChannels;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.routing.Channel;
import dev.heddle.routing.analysis.ChannelCycles;
import dev.heddle.topology.Network;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds a deadlock exactly, also while the rest of the fabric still moves. It starts from all blocked input channels and
 * strikes out each that waits for one that is not stuck; what remains can never move. Allocates only for a finding.
 */
final class FlitDeadlockDetector {
    private final int channelBits;
    private final int depth;
    private final SwitchDesign design;
    private final Network network;
    private final OutputChannels outputs;
    private final LinkTable linkTable;
    private final RegionPartition partition;
    private final List<FlitRegion> regions;
    private final InputBuffers inputs;
    private final IntList suspects = new IntList();
    /** Pairs: an input channel that must move first, and the buffer that is wanted. */
    private final IntList awaited = new IntList();

    private final boolean[] stuck;

    /** The input channel last seen to hold each output channel. */
    private final int[] holder;

    FlitDeadlockDetector(FabricState state, List<FlitRegion> regions) {
        FlitFabric fabric = state.fabric();
        this.channelBits = fabric.design().channelBits();
        this.depth = fabric.design().buffer();
        this.design = fabric.design();
        this.network = fabric.network();
        this.outputs = state.outputs();
        this.linkTable = state.linkTable();
        this.partition = state.partition();
        this.regions = regions;
        this.inputs = state.inputs();
        stuck = new boolean[fabric.channels()];
        holder = new int[fabric.channels()];
    }

    List<Channel> findDeadlock() {
        suspects.truncate(0);
        for (FlitRegion region : regions) {
            suspect(region.switches.switchAllocator.connections.opposed, true);
            suspect(region.switches.switchAllocator.connections.unopposed, true);
            suspect(region.switches.channelAllocator.waiting, false);
        }
        for (int i = 0; i < suspects.size(); i++) {
            stuck[suspects.get(i)] = true;
        }
        for (int before = -1; before != suspects.size(); ) {
            before = suspects.size();
            strikeOut();
        }
        return suspects.size() == 0 ? List.of() : cycle();
    }

    /** A connection counts only while it has a flit to send. */
    private void suspect(LongBatch channels, boolean areConnections) {
        for (int i = 0; i < channels.size(); i++) {
            int channel = Flit.channel(channels.get(i));
            if (!areConnections) {
                suspects.add(channel);
            } else if (inputs.output(channel) != InputBuffers.NONE && inputs.flits(channel) > 0) {
                holder[inputs.output(channel)] = channel;
                suspects.add(channel);
            }
        }
    }

    private void strikeOut() {
        int kept = 0;
        for (int i = 0; i < suspects.size(); i++) {
            int channel = suspects.get(i);
            boolean blocked = listAwaited(channel);
            for (int j = 0; blocked && j < awaited.size(); j += 2) {
                blocked = stuck[awaited.get(j)];
            }
            stuck[channel] = blocked;
            if (blocked) {
                suspects.set(kept++, channel);
            }
        }
        suspects.truncate(kept);
    }

    /** Lists the input channels of which one must move before this one can. False if it needs none to. */
    private boolean listAwaited(int channel) {
        awaited.truncate(0);
        if (inputs.output(channel) != InputBuffers.NONE) {
            return awaitBuffer(inputs.output(channel), depth);
        }
        FlitRegion region = regions.get(partition.regionOf(channel >> channelBits));
        PacketTable packets = region.packets;
        int packet = inputs.front(channel);
        if (region.rerouteBuffers != null && packets.candidates(packet) == 0) {
            FlitSender store = region.rerouteBuffers.awaitedBy(network.switchOf(channel >> channelBits), packet);
            return store != null && awaitStore(store);
        }
        for (int candidate = 0; candidate < packets.candidates(packet); candidate++) {
            int port = packets.candidatePort(packet, candidate);
            int terms = packets.candidateTerms(packet, candidate);
            if (outputs.available(port, terms) != 0) {
                return false;
            }
            for (long rest = CandidateBits.channels(terms); rest != 0; rest &= rest - 1) {
                int output = port << channelBits | Long.numberOfTrailingZeros(rest);
                if (inputs.output(holder[output]) == output) {
                    awaited.add(holder[output], linkTable.across(output));
                } else if (outputs.isHeld(output) || !awaitBuffer(output, 1)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Awaits the buffers into which a full store could send: that of the packet it has begun, or else any. */
    private boolean awaitStore(FlitSender store) {
        if (store.unsent > 0) {
            return awaitBuffer(store.channel(), depth);
        }
        for (int number = 0; number < design.channels(); number++) {
            if (!awaitBuffer(store.port << channelBits | number, design.waitForTailCredit() ? 1 : depth)) {
                return false;
            }
        }
        return true;
    }

    /** Awaits the buffer behind an output channel, if that holds at least so many flits. */
    private boolean awaitBuffer(int output, int flits) {
        int downstream = linkTable.across(output);
        awaited.add(downstream, downstream);
        return !linkTable.isEndpoint(downstream) && inputs.flits(downstream) >= flits;
    }

    private List<Channel> cycle() {
        Map<Channel, Set<Channel>> waitsFor = new LinkedHashMap<>();
        IntStream.range(0, suspects.size()).map(suspects::get).sorted().forEach(channel -> {
            listAwaited(channel);
            waitsFor.put(
                    feeding(channel),
                    IntStream.range(0, awaited.size() / 2)
                            .mapToObj(i -> feeding(awaited.get(2 * i + 1)))
                            .collect(Collectors.toCollection(LinkedHashSet::new)));
        });
        return ChannelCycles.find(waitsFor);
    }

    private Channel feeding(int input) {
        return new Channel(linkTable.across(input) >> channelBits, input & ((1 << channelBits) - 1));
    }
}
