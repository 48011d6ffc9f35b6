package dev.heddle.workload.job;

import static java.util.Objects.requireNonNull;

import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One job in one run: takes each rank through the phases of an iteration, and the job through its iterations. */
final class JobRun {
    final Job job;
    final int index;
    final JobTally tally;

    private final JobScheduler scheduler;
    private final JobEvents events;
    private final LocalPaths localPaths;
    private final FabricSends fabricSends;
    private final UniformRandomProvider random;
    private final List<Stage> stages = new ArrayList<>();

    /** By rank, the stage that it is in; past the last one when it has ended the iteration. */
    private final int[] stageOf;

    private int ranksAtWork;

    /** The first transfer that can never arrive. */
    private @Nullable Transfer abandoned;

    JobRun(Job job, int index, JobScheduler scheduler, JobEvents events, UniformRandomProvider random) {
        this.job = job;
        this.index = index;
        this.scheduler = scheduler;
        this.events = events;
        this.random = random;
        tally = new JobTally(job);
        localPaths = new LocalPaths(job.ranks());
        fabricSends = new FabricSends(this, scheduler, events);
        stageOf = new int[job.ranks().count()];
        for (int step = 0; step < job.steps().size(); step++) {
            for (Phase phase : job.steps().get(step).phases()) {
                stages.add(new Stage(step, phase));
            }
        }
        events.add(job.start(), this::beginIteration);
    }

    private void beginIteration(long now) {
        ranksAtWork = stageOf.length;
        Arrays.fill(stageOf, 0);
        for (int rank = 0; rank < stageOf.length; rank++) {
            stages.get(0).enter(rank, now);
        }
    }

    private void advance(int rank, long now) {
        int step = stages.get(stageOf[rank]++).step;
        Stage next = stageOf[rank] < stages.size() ? stages.get(stageOf[rank]) : null;
        if (next == null || next.step != step) {
            tally.endStep(rank, step, now);
        }
        if (next != null) {
            next.enter(rank, now);
        } else if (--ranksAtWork == 0) {
            tally.endIteration(now);
            if (!tally.isFinished()) {
                beginIteration(now);
            }
        }
    }

    void abandon(Transfer transfer) {
        if (abandoned == null) {
            abandoned = transfer;
        }
    }

    boolean hasAbandoned() {
        return abandoned != null;
    }

    /** Names a rank and what it waits for. Only for a job that has not finished. */
    String describeWait() {
        Ranks ranks = job.ranks();
        if (abandoned != null) {
            Network network = ranks.cluster().network();
            return "%s waits for a message from %s, but there is no way from %s to %s"
                    .formatted(
                            ranks.name(abandoned.to()),
                            ranks.name(abandoned.from()),
                            network.portName(network.endpointPort(abandoned.source())),
                            network.portName(network.endpointPort(abandoned.destination())));
        }
        if (ranksAtWork == 0) {
            return ranks.name(0) + " waits for the job's `start`";
        }
        int rank = IntStream.range(0, stageOf.length)
                .reduce((behind, other) -> stageOf[other] < stageOf[behind] ? other : behind)
                .orElseThrow();
        Stage stage = stages.get(stageOf[rank]);
        return "%s waits in `%s` for %s"
                .formatted(
                        ranks.name(rank),
                        job.steps().get(stage.step).name(),
                        requireNonNull(stage.run).awaitedBy(rank));
    }

    /** A phase in its place in the job. It has a run only while some rank has entered and some has not left. */
    private final class Stage implements PhaseContext {
        private final int step;
        private final Phase phase;
        private Phase.@Nullable Run run;
        private int ranksLeft;

        Stage(int step, Phase phase) {
            this.step = step;
            this.phase = phase;
        }

        void enter(int rank, long now) {
            if (run == null) {
                run = phase.begin(this);
                ranksLeft = stageOf.length;
            }
            run.enter(rank, now);
        }

        @Override
        public void done(int rank, long now) {
            events.add(now, time -> {
                if (--ranksLeft == 0) {
                    run = null;
                }
                advance(rank, time);
            });
        }

        @Override
        public void send(Transfer transfer, long now, LongConsumer onLeft, LongConsumer onArrival) {
            if (job.ranks().isLocal(transfer)) {
                localPaths.send(transfer, now, events, onLeft, onArrival);
            } else {
                tally.countSent(transfer, 1);
                fabricSends.send(new Dispatch(JobRun.this, transfer, onLeft, onArrival), now);
            }
        }

        @Override
        public boolean takesLongFlows() {
            return scheduler.takesLongFlows();
        }

        @Override
        public void send(LongFlow flow, long now, LongConsumer onEnd) {
            flow.hops().forEach(hop -> tally.countSent(hop, flow.steps()));
            scheduler.send(JobRun.this, flow, now, onEnd);
        }

        @Override
        public void at(long time, LongConsumer action) {
            events.add(time, action);
        }

        @Override
        public UniformRandomProvider random() {
            return random;
        }
    }
}
