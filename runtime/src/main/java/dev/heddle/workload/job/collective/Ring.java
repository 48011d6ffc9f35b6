package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Transfer;
import java.util.Optional;
import java.util.function.IntBinaryOperator;

/** Rings in which each rank sends a piece to the next and receives one from the previous, in each step. */
final class Ring extends PipelinedRounds {
    private final Shape shape;
    private final long piece;

    /** Which ranks the rings join. The operators take a rank and a stream. */
    private record Shape(
            int streams, int length, boolean keepsToRail, IntBinaryOperator next, IntBinaryOperator previous) {}

    private Ring(Ranks ranks, Shape shape, long size, int laps) {
        super(ranks, laps * (shape.length() - 1));
        this.shape = shape;
        piece = part(size, (long) shape.streams() * shape.length());
    }

    /**
     * As in NCCL: a ring through all ranks for each rail, with an equal part of the buffer. Ring r enters a host at place
     * r, visits all its ranks, and leaves on rail r.
     *
     * @param laps 1 to gather or to scatter, 2 to do both
     */
    static Ring ofAllRanks(Ranks ranks, long size, int laps) {
        IntBinaryOperator next = (rank, rail) -> ranks.shifted(rank, ranks.place(rank + 1) == rail ? 1 : 0, rank + 1);
        IntBinaryOperator previous = (rank, rail) -> ranks.shifted(rank, ranks.place(rank) == rail ? -1 : 0, rank - 1);
        return new Ring(ranks, new Shape(ranks.rails(), ranks.count(), true, next, previous), size, laps);
    }

    /** One lap of a ring in each host. */
    static Ring withinHosts(Ranks ranks, long size) {
        IntBinaryOperator next = (rank, stream) -> ranks.shifted(rank, 0, rank + 1);
        IntBinaryOperator previous = (rank, stream) -> ranks.shifted(rank, 0, rank - 1);
        return new Ring(ranks, new Shape(1, ranks.perHost(), false, next, previous), size, 1);
    }

    /** A ring for each place, each with a buffer of that size. */
    static Ring acrossHosts(Ranks ranks, long size, int laps) {
        IntBinaryOperator next = (rank, stream) -> ranks.shifted(rank, 1, rank);
        IntBinaryOperator previous = (rank, stream) -> ranks.shifted(rank, -1, rank);
        return new Ring(ranks, new Shape(1, ranks.hosts(), false, next, previous), size, laps);
    }

    @Override
    int streams() {
        return shape.streams();
    }

    @Override
    int rounds(int rank, int stream) {
        return steps;
    }

    @Override
    int ranksAcrossHosts() {
        return ranks.isLocal(hop(ranks.perHost() - 1, 0).orElseThrow()) ? 0 : shape.length();
    }

    @Override
    Optional<Transfer> hop(int rank, int stream) {
        int to = shape.next().applyAsInt(rank, stream);
        return Optional.of(
                shape.keepsToRail() ? ranks.transferOnRail(rank, to, stream, piece) : ranks.transfer(rank, to, piece));
    }

    @Override
    void describe(int rank, int stream, int number, Round round) {
        long tag = (long) number * streams() + stream;
        round.send(hop(rank, stream).orElseThrow(), tag);
        round.receive(shape.previous().applyAsInt(rank, stream), tag);
    }
}
