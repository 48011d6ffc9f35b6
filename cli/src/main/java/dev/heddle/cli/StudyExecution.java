package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.plan.Planner;
import dev.heddle.run.Result;
import dev.heddle.run.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Executes runs on a pool of threads. Runs share nothing that changes, so the results do not depend on its size. */
final class StudyExecution {
    private static final int BAR_WIDTH = 72;
    private static final int BAR_INTERVAL_MILLIS = 100;
    private static final int STEPS_PER_RUN = 100;

    private final Runner runner;
    private final int threads;
    private final Terminal terminal;

    StudyExecution(Planner planner, int threads, Terminal terminal) {
        this.runner = new Runner(planner);
        this.threads = threads;
        this.terminal = terminal;
    }

    /** The results, in the order of the runs. */
    List<Result> execute(List<Configuration> runs) throws InterruptedException, ExecutionException {
        if (!terminal.errIsScreen()) {
            return execute(runs, steps -> {});
        }
        try (ProgressBar bar = new ProgressBarBuilder()
                .setTaskName(runs.size() == 1 ? "1 run" : runs.size() + " runs")
                .setInitialMax((long) runs.size() * STEPS_PER_RUN)
                .setUnit("", STEPS_PER_RUN)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(BAR_INTERVAL_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(this::redraw, BAR_WIDTH))
                .build()) {
            return execute(runs, bar::stepBy);
        } finally {
            redraw(" ".repeat(BAR_WIDTH) + "\r");
        }
    }

    private void redraw(String line) {
        terminal.err().print("\r" + line);
        terminal.err().flush();
    }

    private List<Result> execute(List<Configuration> runs, LongConsumer progress)
            throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, runs.size()));
        try {
            List<Future<Result>> pending = runs.stream()
                    .map(run -> pool.submit(() -> execute(run, progress)))
                    .toList();
            List<Result> results = new ArrayList<>();
            for (Future<Result> result : pending) {
                results.add(result.get());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    private Result execute(Configuration run, LongConsumer progress) {
        AtomicLong shown = new AtomicLong();
        DoubleConsumer reached = share -> {
            long steps = (long) (share * STEPS_PER_RUN);
            progress.accept(steps - shown.getAndSet(steps));
        };
        Result result = runner.run(run, reached);
        reached.accept(1);
        return result;
    }
}
