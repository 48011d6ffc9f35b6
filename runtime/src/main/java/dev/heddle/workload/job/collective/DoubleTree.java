package dev.heddle.workload.job.collective;

import dev.heddle.value.Clock;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.job.Ranks;

/**
 * All-reduce over a {@link TreePair} for each rail. Each tree reduces its half chunk by chunk on the way up, and broadcasts it
 * on the way down. A cycle moves one chunk over every edge, both ways, in four rounds. The colours see to it that a host sends
 * one message in a round and receives one.
 *
 * <p>On each host, the rank in a rail's place heads a chain of the others. The rail's first stream is the trees for the head,
 * and the way up the chain for the others. Its second stream is the way down the chain.
 */
final class DoubleTree extends Rounds {
    /** A cycle takes a chunk from the chain, has its four rounds, and gives a chunk to the chain. */
    private static final int ROUNDS_OF_CYCLE = 6;

    // A rough latency of the fabric, which only decides the number of chunks.
    private static final double LATENCY_PICOS = 500_000;
    private static final double LATENCY_CYCLES = 20;

    private final TreePair trees;
    private final int chunks;
    private final long chunk;

    /** The cycles from the first in which a chunk leaves a leaf to the last in which it reaches one. */
    private final int lag;

    DoubleTree(Ranks ranks, long size) {
        super(ranks);
        trees = new TreePair(ranks.hosts());
        lag = Math.max(0, 2 * doublings(ranks.hosts()) - 1);
        long perTree = part(size, 2L * ranks.rails());
        Cluster cluster = ranks.cluster();
        double latency = (double) cluster.hosts().messageOverhead()
                + (cluster.clock() == Clock.CYCLES ? LATENCY_CYCLES : LATENCY_PICOS);
        double wireTime = (double) perTree / cluster.links().capacity(ranks.endpoint(0));
        // This makes (chunks + stages) * (latency + wireTime / chunks) least.
        int stages = lag + ranks.perHost() - 1;
        chunks = (int) Math.max(1, Math.min(StepSizes.MOST_CHUNKS, Math.round(Math.sqrt(stages * wireTime / latency))));
        chunk = part(perTree, chunks);
    }

    @Override
    int streams() {
        return 2 * ranks.rails();
    }

    private boolean runsTrees(int rank, int stream) {
        return stream == 2 * ranks.place(rank);
    }

    @Override
    int rounds(int rank, int stream) {
        return runsTrees(rank, stream) ? ROUNDS_OF_CYCLE * (chunks + lag) : chunks + 1;
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        if (runsTrees(rank, stream)) {
            describeHead(rank, number / ROUNDS_OF_CYCLE, number % ROUNDS_OF_CYCLE, round);
            return;
        }
        int rail = stream / 2;
        int above = ranks.place(rank) == rail ? rank : ranks.shifted(rank, 0, rank - 1);
        int below = below(rank, rail);
        boolean isUp = stream % 2 == 0;
        if (number < chunks && (isUp ? below : above) != TreePair.NONE) {
            round.receive(isUp ? below : above, tag(number, stream));
        }
        if (number > 0 && (isUp ? above : below) != TreePair.NONE) {
            round.send(ranks.transfer(rank, isUp ? above : below, 2 * chunk), tag(number - 1, stream));
        }
    }

    private int below(int rank, int rail) {
        return ranks.place(rank + 1) == rail ? TreePair.NONE : ranks.shifted(rank, 0, rank + 1);
    }

    private long tag(long number, int stream) {
        return number * streams() + stream;
    }

    /** The head tells its other stream of a result by an empty message to itself. */
    private void describeHead(int rank, int cycle, int turn, Round round) {
        int rail = ranks.place(rank);
        if (turn == 0) {
            if (cycle < chunks && below(rank, rail) != TreePair.NONE) {
                round.receive(below(rank, rail), tag(cycle, 2 * rail));
            }
        } else if (turn < ROUNDS_OF_CYCLE - 1) {
            describeEdges(rank, cycle, turn <= 2, turn % 2, round);
        } else if (cycle >= lag) {
            round.send(ranks.transfer(rank, rank, 0), tag(cycle - lag, 2 * rail + 1));
        }
    }

    private void describeEdges(int rank, int cycle, boolean isUp, int colour, Round round) {
        int host = rank / ranks.perHost();
        int toParent = trees.edgeToParent(host, colour);
        int fromChild = trees.edgeFromChild(host, colour);
        long tag = 4L * cycle + (isUp ? 0 : 2) + colour;
        int out = isUp ? toParent : fromChild;
        int in = isUp ? fromChild : toParent;
        if (carries(out, isUp, cycle)) {
            int to = isUp ? trees.parent(out) : TreePair.child(out);
            round.sendWhenAwaited(ranks.transfer(rank, ranks.shifted(rank, to - host, rank), chunk), tag);
        }
        if (carries(in, isUp, cycle)) {
            int from = isUp ? TreePair.child(in) : trees.parent(in);
            round.receive(ranks.shifted(rank, from - host, rank), tag);
        }
    }

    private boolean carries(int edge, boolean isUp, int cycle) {
        int number = edge == TreePair.NONE ? -1 : cycle - (isUp ? trees.height(edge) : lag - trees.height(edge));
        return number >= 0 && number < chunks;
    }
}
