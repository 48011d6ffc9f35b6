package dev.heddle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;

/** Executes runs or searches on a pool of threads. They share nothing that changes, so the results do not depend on its size. */
final class Jobs<T, R> {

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

    /** The results, in the order of the jobs. */
    List<R> execute(String one, String many, boolean logged) throws InterruptedException, ExecutionException {
        if (jobs.isEmpty()) {
            return List.of();
        }
        try (Progress progress = new Progress(jobs.size(), jobs.size() == 1 ? one : many, logged, terminal)) {
            return execute(progress);
        }
    }

    private List<R> execute(Progress progress) throws InterruptedException, ExecutionException {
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

    private R execute(T job, Progress progress) {
        DoubleConsumer reached = progress.ofOneJob();
        R result = work.apply(job, reached);
        reached.accept(1);
        return result;
    }
}
