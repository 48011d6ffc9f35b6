package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.routing.Channel;
import dev.heddle.routing.Cycles;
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
final class WaitGraph {
    private final int channelBits;
    private final int depth;
    private final Packets packets;
    private final OutputChannels outputs;
    private final Links links;
    private final Switches switches;
    private final InputBuffers inputs;
    private final IntList suspects = new IntList();
    /** Pairs: an input channel that must move first, and the buffer that is wanted. */
    private final IntList awaited = new IntList();

    private final boolean[] stuck;

    /** The input channel last seen to hold each output channel. */
    private final int[] holder;

    WaitGraph(FlitFabric fabric, Packets packets, OutputChannels outputs, Links links, Switches switches) {
        this.channelBits = fabric.design().channelBits();
        this.depth = fabric.design().buffer();
        this.packets = packets;
        this.outputs = outputs;
        this.links = links;
        this.switches = switches;
        this.inputs = switches.inputs;
        stuck = new boolean[fabric.channels()];
        holder = new int[fabric.channels()];
    }

    List<Channel> findDeadlock() {
        suspects.truncate(0);
        suspects.addAll(switches.switchAllocator.bidders);
        for (int i = 0; i < suspects.size(); i++) {
            holder[inputs.output(suspects.get(i))] = suspects.get(i);
        }
        suspects.addAll(switches.channelAllocator.waiting);
        for (int i = 0; i < suspects.size(); i++) {
            stuck[suspects.get(i)] = true;
        }
        for (int before = -1; before != suspects.size(); ) {
            before = suspects.size();
            strikeOut();
        }
        return suspects.size() == 0 ? List.of() : cycle();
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
        int packet = inputs.front(channel);
        for (int candidate = 0; candidate < packets.candidates(packet); candidate++) {
            int port = packets.candidatePort(packet, candidate);
            int terms = packets.candidateTerms(packet, candidate);
            if (outputs.available(port, terms) != 0) {
                return false;
            }
            for (long rest = Terms.channels(terms); rest != 0; rest &= rest - 1) {
                int output = port << channelBits | Long.numberOfTrailingZeros(rest);
                if (inputs.output(holder[output]) == output) {
                    awaited.add(holder[output], links.across(output));
                } else if (outputs.isHeld(output) || !awaitBuffer(output, 1)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Awaits the buffer behind an output channel, if that holds at least so many flits. */
    private boolean awaitBuffer(int output, int flits) {
        int downstream = links.across(output);
        awaited.add(downstream, downstream);
        return !links.isHost(downstream) && inputs.flits(downstream) >= flits;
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
        return Cycles.find(waitsFor);
    }

    private Channel feeding(int input) {
        return new Channel(links.across(input) >> channelBits, input & ((1 << channelBits) - 1));
    }
}
