package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Ranks;
import java.util.Arrays;

/**
 * All-reduce over two binary trees of the hosts for each rail (Sanders, Speck and Träff, 2009), with a chain inside each
 * host. The leaves of one tree are the inner hosts of the other. Each tree reduces its part of the buffer chunk by chunk
 * on the way up, and broadcasts it on the way down. Stream 2t is the way up of tree t, and the next is its way down.
 */
final class DoubleTree extends Rounds {
    private static final int NONE = -1;

    private final int chunks;
    private final long chunk;

    DoubleTree(Ranks ranks, long size) {
        super(ranks);
        long perTree = part(size, 2L * ranks.rails());
        chunks = StepSizes.chunks(perTree, ranks);
        chunk = part(perTree, chunks);
    }

    @Override
    int streams() {
        return 4 * ranks.rails();
    }

    /** The root turns each chunk round in its stream for the way up. */
    @Override
    int rounds(int rank, int stream) {
        return stream % 2 == 1 && parent(rank, stream / 2) == NONE ? 0 : chunks + 1;
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        int tree = stream / 2;
        boolean isUp = stream % 2 == 0;
        int parent = parent(rank, tree);
        int[] children = children(rank, tree);
        if (number < chunks) {
            for (int from : isUp ? children : new int[] {parent}) {
                round.receive(from, tag(number, tree));
            }
        }
        if (number > 0) {
            for (int to : isUp && parent != NONE ? new int[] {parent} : children) {
                round.send(ranks.transfer(rank, to, chunk), tag(number - 1, tree));
            }
        }
    }

    private long tag(long number, int tree) {
        return number * streams() + tree;
    }

    /** A tree's hosts are numbered from left to right, with the root as 0. So the odd ones are its leaves. */
    private int position(int rank, int tree) {
        return (rank / ranks.perHost() + tree % 2) % ranks.hosts();
    }

    /** The rank that heads the chain of the host at a position. */
    private int head(int position, int tree) {
        return ranks.shifted(0, position - tree % 2, tree / 2);
    }

    private int parent(int rank, int tree) {
        int position = position(rank, tree);
        if (rank != head(position, tree)) {
            return ranks.shifted(rank, 0, rank - 1);
        }
        int reach = Integer.lowestOneBit(position);
        int above = (position - reach) | (2 * reach);
        return position == 0 ? NONE : head(above < ranks.hosts() ? above : position - reach, tree);
    }

    private int[] children(int rank, int tree) {
        int position = position(rank, tree);
        int[] children = new int[3];
        int count = 0;
        int inChain = ranks.shifted(rank, 0, rank + 1);
        if (inChain != head(position, tree)) {
            children[count++] = inChain;
        }
        if (rank == head(position, tree)) {
            int left = Integer.lowestOneBit(position) / 2;
            int right =
                    Integer.highestOneBit(Math.min(position == 0 ? ranks.hosts() : left, ranks.hosts() - 1 - position));
            if (left > 0) {
                children[count++] = head(position - left, tree);
            }
            if (right > 0) {
                children[count++] = head(position + right, tree);
            }
        }
        return Arrays.copyOf(children, count);
    }
}
