package dev.heddle.workload.job;

import java.util.function.LongConsumer;

/** A transfer on its way over the fabric, through all its attempts. */
final class Dispatch {
    final JobRun run;
    final Transfer transfer;
    final LongConsumer onArrival;

    private final LongConsumer onLeft;
    private boolean hasLeft;

    Dispatch(JobRun run, Transfer transfer, LongConsumer onLeft, LongConsumer onArrival) {
        this.run = run;
        this.transfer = transfer;
        this.onLeft = onLeft;
        this.onArrival = onArrival;
    }

    /** The sender goes on when the first attempt has left, whatever becomes of that. */
    void left(long now) {
        if (!hasLeft) {
            hasLeft = true;
            onLeft.accept(now);
        }
    }
}
