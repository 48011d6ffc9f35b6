package dev.heddle.cli.terminal;

import dev.heddle.rule.Plural;
import dev.heddle.study.ProgressListener;
import java.io.PrintWriter;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** How far some jobs have come: a bar on a screen, and elsewhere a few lines if it is logged. Safe across threads. */
final class ProgressDisplay implements ProgressListener.Progress {
    private static final int BAR_WIDTH = 72;
    private static final int BAR_INTERVAL_MILLIS = 100;
    private static final int STEPS_PER_JOB = 100;
    private static final int LINES = 4;

    private final String task;
    private final long allSteps;
    private final boolean logged;
    private final PrintWriter err;
    private final @Nullable ProgressBar bar;
    private final AtomicLong done = new AtomicLong();

    ProgressDisplay(int jobs, String noun, boolean logged, Terminal terminal) {
        task = Plural.of(jobs, noun);
        allSteps = (long) jobs * STEPS_PER_JOB;
        this.logged = logged;
        err = terminal.err();
        bar = terminal.errIsScreen()
                ? new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(allSteps)
                        .setUnit("", STEPS_PER_JOB)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(BAR_INTERVAL_MILLIS)
                        .setConsumer(new DelegatingProgressBarConsumer(this::redraw, BAR_WIDTH))
                        .build()
                : null;
    }

    @Override
    public DoubleConsumer ofOneJob() {
        AtomicLong shown = new AtomicLong();
        return share -> {
            long steps = (long) (share * STEPS_PER_JOB);
            advance(steps - shown.getAndSet(steps));
        };
    }

    private void advance(long steps) {
        long after = done.addAndGet(steps);
        if (bar != null) {
            bar.stepBy(steps);
        } else if (logged && after * LINES / allSteps > (after - steps) * LINES / allSteps) {
            err.println(task + ": " + after * LINES / allSteps * 100 / LINES + "%");
        }
    }

    private void redraw(String line) {
        err.print("\r" + line);
        err.flush();
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            redraw(" ".repeat(BAR_WIDTH) + "\r");
        }
    }
}
