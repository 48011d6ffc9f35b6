package dev.heddle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Executes runs or searches on a pool of threads. They share nothing that changes, so the results do not depend on its size. */
final class Jobs<T, R> {
    private static final int BAR_WIDTH = 72;
    private static final int BAR_INTERVAL_MILLIS = 100;
    private static final int STEPS_PER_JOB = 100;
    private static final int LINES = 4;

    private final List<T> jobs;
    private final BiFunction<T, DoubleConsumer, R> work;
    private final int threads;
    private final Terminal terminal;

    /** The work tells what share of its job it has done. */
    Jobs(List<T> jobs, BiFunction<T, DoubleConsumer, R> work, int threads, Terminal terminal) {
        this.jobs = jobs;
        this.work = work;
        this.threads = threads;
        this.terminal = terminal;
    }

    /** The results, in the order of the jobs. Progress is a bar on a screen, and elsewhere a few lines if it is logged. */
    List<R> execute(String one, String many, boolean logged) throws InterruptedException, ExecutionException {
        String task = jobs.size() + " " + (jobs.size() == 1 ? one : many);
        long allSteps = (long) jobs.size() * STEPS_PER_JOB;
        if (!terminal.errIsScreen()) {
            AtomicLong done = new AtomicLong();
            return execute(steps -> {
                long after = done.addAndGet(steps);
                if (logged && after * LINES / allSteps > (after - steps) * LINES / allSteps) {
                    terminal.err().println(task + ": " + after * LINES / allSteps * 100 / LINES + "%");
                }
            });
        }
        try (ProgressBar bar = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(allSteps)
                .setUnit("", STEPS_PER_JOB)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(BAR_INTERVAL_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(this::redraw, BAR_WIDTH))
                .build()) {
            return execute(bar::stepBy);
        } finally {
            redraw(" ".repeat(BAR_WIDTH) + "\r");
        }
    }

    private void redraw(String line) {
        terminal.err().print("\r" + line);
        terminal.err().flush();
    }

    private List<R> execute(LongConsumer progress) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, jobs.size()));
        try {
            List<Future<R>> pending = jobs.stream()
                    .map(job -> pool.submit(() -> execute(job, progress)))
                    .toList();
            List<R> results = new ArrayList<>();
            for (Future<R> result : pending) {
                results.add(result.get());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    private R execute(T job, LongConsumer progress) {
        AtomicLong shown = new AtomicLong();
        DoubleConsumer reached = share -> {
            long steps = (long) (share * STEPS_PER_JOB);
            progress.accept(steps - shown.getAndSet(steps));
        };
        R result = work.apply(job, reached);
        reached.accept(1);
        return result;
    }
}
