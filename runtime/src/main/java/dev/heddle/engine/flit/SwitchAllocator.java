package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.routing.ChannelRange;
import dev.heddle.topology.Network;

/** Gives flits the crossbar. Where several channels of an input want the same output, they take turns. */
final class SwitchAllocator {
    private static final int CERTAIN = 0;
    private static final int SPECULATIVE = 1;

    /** The input channels that hold both an output channel and a flit. */
    final IntList bidders = new IntList();

    private final int channelBits;
    private final int inputSpeedup;
    private final int outputSpeedup;
    private final Packets packets;
    private final InputBuffers inputs;
    private final OutputChannels outputs;
    private final Allocator allocator;
    private final byte[] nextTurn;

    SwitchAllocator(FlitFabric fabric, Packets packets, InputBuffers inputs, OutputChannels outputs) {
        SwitchDesign design = fabric.design();
        this.channelBits = design.channelBits();
        this.inputSpeedup = Math.min(design.speedups().input(), design.channels());
        this.outputSpeedup = design.speedups().output();
        this.packets = packets;
        this.inputs = inputs;
        this.outputs = outputs;
        int ports = fabric.network().switchPorts();
        allocator = design.switchAllocator().create(ports * inputSpeedup, ports * outputSpeedup, true);
        nextTurn = new byte[ports * inputSpeedup];
    }

    /** Enters a bid for each bidder that has a credit. */
    void bid() {
        for (int i = 0; i < bidders.size(); i++) {
            int channel = bidders.get(i);
            int output = inputs.output(channel);
            if (outputs.credits(output) > 0) {
                request(channel, output >> channelBits, CERTAIN);
            }
        }
    }

    /** Enters a bid for each head, on each port where it could win a channel that has a credit. */
    void speculate(IntList heads) {
        for (int i = 0; i < heads.size(); i++) {
            int packet = inputs.front(heads.get(i));
            int lastPort = Network.NONE;
            for (int candidate = 0; candidate < packets.candidates(packet); candidate++) {
                int port = packets.candidatePort(packet, candidate);
                if (port != lastPort
                        && outputs.withCredits(
                                        port, outputs.available(port, packets.candidateTerms(packet, candidate)), 1)
                                != 0) {
                    request(heads.get(i), port, SPECULATIVE);
                    lastPort = port;
                }
            }
        }
    }

    private void request(int channel, int outputPort, int rank) {
        int port = channel >> channelBits;
        int number = channel - (port << channelBits);
        int from = inputSpeedup == 1 ? port : port * inputSpeedup + number % inputSpeedup;
        int to = outputSpeedup == 1 ? outputPort : outputPort * outputSpeedup + port % outputSpeedup;
        allocator.request(from, to, rank, (number - nextTurn[from]) & (ChannelRange.MAX_CHANNELS - 1), channel);
    }

    /** Returns the number of winners. */
    int allocate() {
        int matches = allocator.allocate();
        for (int match = 0; match < matches; match++) {
            nextTurn[allocator.matchedInput(match)] = (byte) ((winner(match) & ((1 << channelBits) - 1)) + 1);
        }
        return matches;
    }

    int winner(int match) {
        return allocator.matchedLabel(match);
    }

    /** Whether the winner also has a channel with a credit on the port that it won; a speculation may not. */
    boolean isUsable(int match) {
        int output = inputs.output(winner(match));
        return output >> channelBits == allocator.matchedOutput(match) / outputSpeedup && outputs.credits(output) > 0;
    }

    /** Removes the bidders that have run out of flits or sent their tail. */
    void dropSpent() {
        int kept = 0;
        for (int i = 0; i < bidders.size(); i++) {
            int channel = bidders.get(i);
            bidders.set(kept, channel);
            kept += ~(inputs.output(channel) | (inputs.flits(channel) - 1)) >>> 31;
        }
        bidders.truncate(kept);
    }
}
