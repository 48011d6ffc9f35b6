package dev.heddle.workload.job.goal;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The operations of a GOAL file in flat arrays, about 50 bytes for each and 4 for each dependency. They are numbered in
 * the order of the file, so those of one rank are consecutive.
 */
final class GoalSchedule {
    /** A receive's source or tag that matches any. */
    static final int ANY = -1;

    enum Kind {
        SEND,
        RECV,
        CALC
    }

    /**
     * One operation.
     *
     * @param amount its size, or the time that it calculates
     * @param peer the rank to which it sends, or from which it receives
     */
    record Operation(Kind kind, int rank, long amount, int peer, long tag, int cpu, int nic, int line) {
        /** How many of its source and its tag match any. */
        int wildcards() {
            return kind == Kind.RECV ? (peer == ANY ? 1 : 0) + (tag == ANY ? 1 : 0) : 0;
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    // An operation is a row of two longs and a row of six ints.
    private static final int LONGS = 2;
    private static final int INTS = 6;

    private final int[] firstOfRank;
    private final int[] endOfRank;
    private final long[] longs;
    private final int[] ints;
    private final int[] prerequisites;

    /** Event 2o is the start of operation o, and the next its end. The operations that wait for each are in a row. */
    private final int[] firstDependent;

    private final int[] dependents;

    private GoalSchedule(Builder builder) {
        firstOfRank = builder.firstOfRank;
        endOfRank = builder.endOfRank;
        longs = builder.longs.build().toArray();
        ints = builder.ints.build().toArray();
        prerequisites = new int[builder.operations];
        firstDependent = new int[2 * builder.operations + 1];
        long[] edges = builder.edges.build().sorted().toArray();
        dependents = new int[edges.length];
        for (int i = 0; i < edges.length; i++) {
            dependents[i] = (int) edges[i];
            prerequisites[dependents[i]]++;
            firstDependent[(int) (edges[i] >> Integer.SIZE) + 1]++;
        }
        Arrays.parallelPrefix(firstDependent, Integer::sum);
    }

    int ranks() {
        return firstOfRank.length;
    }

    int operations() {
        return prerequisites.length;
    }

    /** None for a rank that the file does not have. */
    IntStream operationsOf(int rank) {
        return rank < ranks() ? IntStream.range(firstOfRank[rank], endOfRank[rank]) : IntStream.empty();
    }

    Operation get(int operation) {
        int i = operation * INTS;
        int l = operation * LONGS;
        return new Operation(
                KINDS.get(ints[i]),
                ints[i + 1],
                longs[l],
                ints[i + 2],
                longs[l + 1],
                ints[i + 3],
                ints[i + 4],
                ints[i + 5]);
    }

    Stream<Operation> all() {
        return IntStream.range(0, operations()).mapToObj(this::get);
    }

    /** By operation, how many dependencies it has. The array is the caller's. */
    int[] prerequisites() {
        return prerequisites.clone();
    }

    /** Shows those that wait for an operation to start, or to end. */
    void forEachDependent(int operation, boolean ofEnd, IntConsumer action) {
        int event = 2 * operation + (ofEnd ? 1 : 0);
        for (int i = firstDependent[event]; i < firstDependent[event + 1]; i++) {
            action.accept(dependents[i]);
        }
    }

    /** Takes the operations rank by rank. */
    static final class Builder {
        private final int[] firstOfRank;
        private final int[] endOfRank;
        private final LongStream.Builder longs = LongStream.builder();
        private final IntStream.Builder ints = IntStream.builder();
        private final LongStream.Builder edges = LongStream.builder();
        private int operations;

        Builder(int ranks) {
            firstOfRank = new int[ranks];
            endOfRank = new int[ranks];
        }

        /** Returns the operation's number. */
        int add(Operation operation) {
            if (endOfRank[operation.rank()] == 0) {
                firstOfRank[operation.rank()] = operations;
            }
            endOfRank[operation.rank()] = operations + 1;
            longs.add(operation.amount()).add(operation.tag());
            ints.add(KINDS.indexOf(operation.kind())).add(operation.rank()).add(operation.peer());
            ints.add(operation.cpu()).add(operation.nic()).add(operation.line());
            return operations++;
        }

        void addDependency(int dependent, int prerequisite, boolean onEnd) {
            edges.add((2L * prerequisite + (onEnd ? 1 : 0)) << Integer.SIZE | dependent);
        }

        GoalSchedule build() {
            return new GoalSchedule(this);
        }
    }
}
