package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;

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

            for (int candidate = 0; candidate < packets.candidates(packet); candidate++) {
                int port = packets.candidatePort(packet, candidate);
                if (outputs.withCredits(port, outputs.available(port, packets.candidateTerms(packet, candidate)), 1)
                        != 0) {
                    request(heads.get(i), port, SPECULATIVE);
                }
            }
        }
    }

    private void request(int channel, int outputPort, int rank) {
        int port = channel >> channelBits;
        int number = channel - (port << channelBits);
        int from = inputSpeedup == 1 ? port : port * inputSpeedup + number % inputSpeedup;
        int to = outputSpeedup == 1 ? outputPort : outputPort * outputSpeedup + port % outputSpeedup;
        allocator.request(from, to, Arbiters.tag(rank, Arbiters.turn(number - nextTurn[from])));
    }

    Matches allocate() {
        return allocator.allocate();
    }

    /** The input channel that has won a match. Call it once per match: it passes the turn on. */
    int takeWinner(Matches matches, int index) {
        int from = matches.input(index);
        int number = Arbiters.turn(matches.tag(index) + nextTurn[from]);
        nextTurn[from] = (byte) (number + 1);
        return (inputSpeedup == 1 ? from : from / inputSpeedup) << channelBits | number;
    }

    /** Whether a winner also has a channel with a credit on the crossbar output that it won; a speculation may not. */
    boolean canUse(int winner, int crossbarOutput) {
        int output = inputs.output(winner);
        return output >> channelBits == crossbarOutput / outputSpeedup && outputs.credits(output) > 0;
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
