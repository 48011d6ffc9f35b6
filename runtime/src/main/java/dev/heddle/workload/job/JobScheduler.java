package dev.heddle.workload.job;

import static java.util.Objects.requireNonNull;

import dev.heddle.value.RandomStreams;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the jobs of one run on whichever engine carries their messages. */
public final class JobScheduler implements JobExecutor {
    private final JobEvents events = new JobEvents();
    private final List<JobRun> runs;
    private final BooleanSupplier fabricIsFinal;
    private @Nullable MessageTransport transport;

    /** The messages and long flows of which the transport has not yet said how they end. */
    private long underWay;

    /** @param fabricIsFinal whether no fault, repair or change of tables is still to come */
    public JobScheduler(List<Job> jobs, long seed, BooleanSupplier fabricIsFinal) {
        this.fabricIsFinal = fabricIsFinal;
        runs = IntStream.range(0, jobs.size())
                .mapToObj(i -> new JobRun(
                        jobs.get(i),
                        i,
                        this,
                        events,
                        RandomStreams.of(seed, jobs.get(i).name().hashCode())))
                .toList();
    }

    @Override
    public void start(MessageTransport engine) {
        transport = engine;
    }

    @Override
    public long nextTime() {
        return events.nextTime();
    }

    @Override
    public void runUntil(long time) {
        events.runUntil(time);
    }

    void send(Dispatch dispatch, long now) {
        Message message = new Message(dispatch, events.drawNumbers(2), fabricIsFinal.getAsBoolean());
        underWay++;
        requireNonNull(transport).send(message, now);
    }

    @Override
    public void left(Message message, long time) {
        events.add(time, message.number, message.dispatch()::left);
    }

    @Override
    public void arrived(Message message, long time) {
        Dispatch dispatch = message.dispatch();
        underWay--;
        dispatch.run.tally.countArrived(dispatch.transfer);
        events.add(
                time + dispatch.run.job.ranks().cluster().hosts().messageOverhead(),
                message.number + 1,
                dispatch.onArrival);
    }

    @Override
    public void lost(Message message, long time) {
        Dispatch dispatch = message.dispatch();
        underWay--;
        events.add(
                time,
                message.number + 1,
                now -> retry(
                        dispatch.run, dispatch.transfer, message.isLastAttempt, now, later -> send(dispatch, later)));
    }

    private void retry(JobRun run, Transfer transfer, boolean wasLastAttempt, long now, LongConsumer sendAgain) {
        if (wasLastAttempt) {
            run.abandon(transfer);
        } else {
            events.add(now + run.job.retryAfter(), later -> {
                run.tally.countResent();
                sendAgain.accept(later);
            });
        }
    }

    boolean takesLongFlows() {
        return transport instanceof LongFlow.Transport;
    }

    void send(JobRun run, LongFlow flow, long now, LongConsumer onEnd) {
        long number = events.drawNumbers(1);
        boolean isLastAttempt = fabricIsFinal.getAsBoolean();
        underWay++;
        ((LongFlow.Transport) requireNonNull(transport)).send(run.index, flow, now, (stepsLeft, hop, time) -> {
            underWay--;
            LongConsumer sendRest = later -> send(run, flow.withSteps(stepsLeft), later, onEnd);
            events.add(time, number, stepsLeft == 0 ? onEnd : end -> retry(run, hop, isLastAttempt, end, sendRest));
        });
    }

    @Override
    public boolean isFinished() {
        for (JobRun run : runs) {
            if (!run.tally.isFinished()) {
                return false;
            }
        }
        return true;
    }

    /** Whether nothing more can happen in any job: each has finished, or never will. */
    public boolean hasStopped() {
        return underWay == 0 && events.nextTime() == Long.MAX_VALUE;
    }

    /** In the order of the jobs. */
    public List<JobTally> tallies() {
        return runs.stream().map(run -> run.tally).toList();
    }

    /** Whether a message of the job can never arrive. */
    public boolean hasAbandoned(int job) {
        return runs.get(job).hasAbandoned();
    }

    /** Names a rank of an unfinished job, and what it waits for. */
    public String describeWait(int job) {
        return runs.get(job).describeWait();
    }
}
