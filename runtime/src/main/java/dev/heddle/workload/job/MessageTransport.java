package dev.heddle.workload.job;

/** An engine as jobs see it: it carries messages between endpoints, and tells the {@link JobExecutor} how they fare. */
@FunctionalInterface
public interface MessageTransport {
    /**
     * Starts a message between two different endpoints. Each ends in exactly one report of {@link
     * JobExecutor#arrived} or {@link JobExecutor#lost}, and one that arrives has been reported to have {@link
     * JobExecutor#left}. A message that is sent again is a new object.
     *
     * @param time that of the executor's event, so no later than what it was told to run until
     */
    void send(Message message, long time);
}
