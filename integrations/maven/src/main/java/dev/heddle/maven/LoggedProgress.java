package dev.heddle.maven;

import dev.heddle.rule.Plural;
import dev.heddle.study.ProgressListener;
import java.util.function.DoubleConsumer;
import org.apache.maven.plugin.logging.Log;

/** Maven's log has no room for a progress bar, so it only says what begins. */
record LoggedProgress(Log log) implements ProgressListener {
    @Override
    public void note(String message) {
        log.info(message);
    }

    @Override
    public Progress start(int jobs, String noun, boolean logged) {
        log.info("Starting " + Plural.of(jobs, noun));
        return new Progress() {
            @Override
            public DoubleConsumer ofOneJob() {
                return share -> {};
            }

            @Override
            public void close() {
                // It has drawn nothing.
            }
        };
    }
}
