package dev.heddle.workload.job;

import java.util.function.LongConsumer;
import org.apache.commons.rng.UniformRandomProvider;

/** What a phase can do in a run. No method calls back before it returns. */
public interface PhaseContext {
    /** Tells each listener the time, once, however often the data has to be sent. */
    void send(Transfer transfer, long now, LongConsumer onLeft, LongConsumer onArrival);

    /** Whether the engine can carry a {@link LongFlow}. */
    boolean takesLongFlows();

    void send(LongFlow flow, long now, LongConsumer onEnd);

    void at(long time, LongConsumer action);

    /** The rank goes on to its next phase. */
    void done(int rank, long now);

    /** The job's own stream. */
    UniformRandomProvider random();
}
