package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.job.LongFlow;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link PipelinedRounds} as long flows. They start when the last rank has entered, and a rank is done when all its flows are. */
final class LongFlowRun implements Phase.Run {
    private final PipelinedRounds rounds;
    private final Ranks ranks;
    private final PhaseContext context;
    private final int[] activeStreams;
    private int entered;

    LongFlowRun(PipelinedRounds rounds, PhaseContext context) {
        this.rounds = rounds;
        this.ranks = rounds.ranks;
        this.context = context;
        activeStreams = new int[ranks.count()];
        Arrays.fill(activeStreams, rounds.streams());
    }

    @Override
    public void enter(int rank, long now) {
        if (++entered < ranks.count()) {
            return;
        }
        double leastPeriod = IntStream.range(0, ranks.perHost())
                .mapToDouble(place -> Math.max(localTimePerStep(place), gapsPerStep(place)))
                .max()
                .orElseThrow();
        for (int stream = 0; stream < rounds.streams(); stream++) {
            BitSet visited = new BitSet();
            for (int head = 0; head < ranks.count(); head = visited.nextClearBit(head)) {
                visited.or(start(head, stream, leastPeriod, now));
            }
        }
    }

    /** The streams of a rank share its path within the host. */
    private double localTimePerStep(int rank) {
        return hops(rank)
                .filter(ranks::isLocal)
                .mapToDouble(hop -> ranks.cluster().localTime(hop.size()))
                .sum();
    }

    private double gapsPerStep(int rank) {
        return (double) hops(rank).filter(hop -> !ranks.isLocal(hop)).count()
                * (double) ranks.cluster().hosts().messageGap();
    }

    private Stream<Transfer> hops(int rank) {
        return IntStream.range(0, rounds.streams()).boxed().flatMap(stream -> rounds.hop(rank, stream).stream());
    }

    /** Sends the flow that begins at a rank, and returns the ranks that it passes through. */
    private BitSet start(int head, int stream, double leastPeriod, long now) {
        Cluster cluster = ranks.cluster();
        BitSet members = new BitSet();
        members.set(head);
        List<Transfer> hops = new ArrayList<>();
        double timeInHosts = 0;
        Optional<Transfer> next = rounds.hop(head, stream);
        while (next.isPresent()) {
            Transfer hop = next.get();
            members.set(hop.to());
            if (ranks.isLocal(hop)) {
                timeInHosts +=
                        cluster.localTime(hop.size()) + (double) cluster.hosts().localLatency();
            } else {
                timeInHosts += (double) cluster.hosts().messageOverhead();
                hops.add(hop);
            }
            if (hop.to() == head) {
                break;
            }
            next = rounds.hop(hop.to(), stream);
        }
        OptionalLong rendezvous = cluster.hosts().needsRendezvous(hops.get(0).size())
                ? OptionalLong.of(2 * cluster.hosts().messageOverhead())
                : OptionalLong.empty();
        context.send(
                new LongFlow(
                        hops,
                        rounds.steps,
                        members.cardinality(),
                        next.isPresent(),
                        leastPeriod,
                        timeInHosts,
                        rendezvous),
                now,
                end -> members.stream().forEach(rank -> endStream(rank, end)));
        return members;
    }

    private void endStream(int rank, long now) {
        if (--activeStreams[rank] == 0) {
            context.done(rank, now);
        }
    }

    @Override
    public String awaitedBy(int rank) {
        return "the pieces of the other ranks";
    }
}
