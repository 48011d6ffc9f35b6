package dev.heddle.workload.job;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** What one rank of a job sends to another. Two messages are the same only if they are one object. */
public final class Message {
    private final int job;
    private final Transfer transfer;
    private final @Nullable Dispatch dispatch;

    /** Of the event of its leaving. That of its end is the next. */
    final long number;

    /** Whether it was sent when the fabric had stopped changing, so that another attempt would fare no better. */
    final boolean isLastAttempt;

    /** One that belongs to no {@link JobScheduler}. */
    public Message(int job, int source, int destination, long size) {
        this(job, new Transfer(0, 0, source, destination, size), null, 0, true);
    }

    Message(Dispatch dispatch, long number, boolean isLastAttempt) {
        this(dispatch.run.index, dispatch.transfer, dispatch, number, isLastAttempt);
    }

    private Message(int job, Transfer transfer, @Nullable Dispatch dispatch, long number, boolean isLastAttempt) {
        this.job = job;
        this.transfer = transfer;
        this.dispatch = dispatch;
        this.number = number;
        this.isLastAttempt = isLastAttempt;
    }

    Dispatch dispatch() {
        return requireNonNull(dispatch);
    }

    /** The job's place among those of its experiment. */
    public int job() {
        return job;
    }

    /** The endpoint that sends it. */
    public int source() {
        return transfer.source();
    }

    /** The endpoint that receives it. */
    public int destination() {
        return transfer.destination();
    }

    /** Bytes of payload, or flits. A message of size 0 takes one packet of the least size. */
    public long size() {
        return transfer.size();
    }

    public Transfer transfer() {
        return transfer;
    }
}
