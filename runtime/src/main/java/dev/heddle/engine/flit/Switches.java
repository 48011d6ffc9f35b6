package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * The pipeline of all switches: buffer, route, allocate a channel, allocate the crossbar, traverse.
 *
 * <p>Each stage works through a list of the channels that need it, so idle hardware costs nothing. No result depends on
 * the order of a list, and a switch reads only its own channels: all else comes through {@link Links}.
 */
final class Switches {
    final InputBuffers inputs;
    final ChannelAllocator channelAllocator;
    final SwitchAllocator switchAllocator;

    private final boolean lookAhead;
    private final boolean speculative;
    private final int outputSpeedup;
    private final Pipeline pipeline;
    private final OutputChannels outputs;
    private final Links links;
    private final RouteUnit routeUnit;

    /** Input channels by the step in which their stage is over. */
    private final Calendar routed;

    private final Calendar connected;

    Switches(FlitFabric fabric, Packets packets, OutputChannels outputs, Links links, RouteUnit routeUnit) {
        this.routeUnit = routeUnit;
        this.outputs = outputs;
        this.links = links;
        SwitchDesign design = fabric.design();
        lookAhead = design.delays().routing() == 0;
        speculative = design.speculative();
        outputSpeedup = design.speedups().output();
        pipeline = new Pipeline(fabric);
        inputs = new InputBuffers(fabric.network().switchPorts() << design.channelBits(), packets);

        channelAllocator = new ChannelAllocator(fabric, packets, inputs, outputs);
        switchAllocator = new SwitchAllocator(fabric, packets, inputs, outputs);
        routed = new Calendar(pipeline.horizon());
        connected = new Calendar(pipeline.horizon());
    }

    void runCycle(long now) {
        pipeline.beginCycle(now);
        buffer(links.toSwitches.take(now));
        while (pipeline.beginStep()) {
            route(routed.take(pipeline.step));
            allocateAndTraverse();
            pipeline.endStep();
        }
    }

    private void buffer(IntList flits) {
        for (int i = 0; i < flits.size(); i += 2) {
            int channel = flits.get(i);
            int packet = flits.get(i + 1);
            int ahead = inputs.addFlit(channel);
            if (inputs.isNew(channel, packet)) {
                bufferHead(channel, packet);
            } else if (ahead == 0) {
                // The head has gone on, so the channel holds an output.
                switchAllocator.bidders.add(channel);
            }
        }
    }

    private void bufferHead(int channel, int packet) {
        if (lookAhead) {
            routeUnit.route(channel, packet);
        }
        if (inputs.addPacket(channel, packet)) {
            routed.at(pipeline.routedOnArrival(channel)).add(channel);
        }
    }

    private void route(IntList channels) {
        for (int i = 0; !lookAhead && i < channels.size(); i++) {
            routeUnit.route(channels.get(i), inputs.front(channels.get(i)));
        }
        channelAllocator.waiting.addAll(channels);
    }

    /** Both allocators decide from the state in which the step began; only then do flits move. */
    private void allocateAndTraverse() {
        switchAllocator.bidders.addAll(connected.take(pipeline.step));
        switchAllocator.bid();
        if (speculative) {
            switchAllocator.speculate(channelAllocator.waiting);
        }
        channelAllocator.allocate(speculative ? switchAllocator.bidders : connected.at(pipeline.channelAllocated));
        Matches matches = switchAllocator.allocate();
        // Flits that reach one port together queue for its link in the order of their crossbar outputs.
        for (int share = 0; share < outputSpeedup; share++) {
            traverse(matches, share);
        }
        switchAllocator.dropSpent();
    }

    private void traverse(Matches matches, int share) {
        for (int i = 0; i < matches.size(); i++) {
            if (outputSpeedup > 1 && matches.output(i) % outputSpeedup != share) {
                continue;
            }
            int winner = switchAllocator.takeWinner(matches, i);
            if (!speculative || switchAllocator.canUse(winner, matches.output(i))) {
                traverse(winner);
            }
        }
    }

    private void traverse(int channel) {
        int output = inputs.output(channel);
        outputs.spendCredit(output);
        links.forward(channel, output, inputs.front(channel), pipeline);
        if (inputs.removeFlit(channel)) {
            outputs.release(output);
            if (inputs.removePacket(channel)) {
                routed.at(pipeline.routedBehindTail(channel)).add(channel);
            }
        }
    }

    /** Between cycles: takes input channels out of every stage, and frees the outputs that they hold. */
    void withdraw(BitSet channels) {
        Stream.of(routed.pending(), connected.pending(), Stream.of(channelAllocator.waiting, switchAllocator.bidders))
                .flatMap(lists -> lists)
                .forEach(list -> list.removeIf(channels::get));
        channels.stream()
                .filter(channel -> inputs.output(channel) != InputBuffers.NONE)
                .forEach(channel -> {
                    outputs.release(inputs.output(channel));
                    inputs.connect(channel, InputBuffers.NONE);
                });
    }

    /** Puts a withdrawn channel back, with a head at its front that has been through the routing stage or has not. */
    void resume(int channel, boolean isRouted, long now) {
        pipeline.beginCycle(now);
        (isRouted ? channelAllocator.waiting : routed.at(pipeline.routedOnArrival(channel))).add(channel);
    }

    /** Routes each head again that waits in an input channel. */
    void reroute(int channel) {
        if (inputs.front(channel) != Packets.NONE) {
            inputs.contents(channel).keySet().stream()
                    .skip(inputs.output(channel) == InputBuffers.NONE ? 0 : 1)
                    .forEach(packet -> routeUnit.reroute(channel, packet));
        }
    }
}
