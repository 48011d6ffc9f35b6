package dev.heddle.study;

import java.util.function.DoubleConsumer;

/** Shows the user how long work is coming along. */
public interface ProgressListener {
    /** A remark, such as that some runs are done already. */
    void note(String message);

    /** Begins so many jobs of what the noun names. Logged progress is shown even where nobody watches a screen. */
    Progress start(int jobs, String noun, boolean logged);

    /** Of one set of jobs. Safe across threads. */
    interface Progress extends AutoCloseable {
        /** To be told what share of one job is done. */
        DoubleConsumer ofOneJob();

        @Override
        void close();
    }
}
