package dev.heddle.workload.job;

/**
 * The jobs of one run, as an engine sees them. Computing, the paths within hosts, the hosts' delays and sending again
 * all happen behind this interface, so the engines agree on them. Times are in ticks.
 *
 * <p>The three reports only queue an event, and may be for a time in the future. All calls come from one thread at a
 * time.
 */
public interface JobExecutor {
    /** Called once, before anything else. It sends nothing yet. */
    void start(MessageTransport transport);

    /** When something is next due; {@link Long#MAX_VALUE} if only a report can change that. */
    long nextTime();

    /** Does all that is due up to and including that time, in an order that does not depend on that of the reports. */
    void runUntil(long time);

    /** The message's last byte has left the endpoint of its source. */
    void left(Message message, long time);

    /** All of the message has reached the endpoint of its destination. */
    void arrived(Message message, long time);

    /** Some of the message was dropped, or it has no way to go. It need not have been reported to have left. */
    void lost(Message message, long time);

    /** Whether every rank of every job has done all its work. */
    boolean isFinished();
}
