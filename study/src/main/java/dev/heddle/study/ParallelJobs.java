package dev.heddle.study;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.SearchResults;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;

/** Executes runs or searches on a pool of threads. They share nothing that changes, so the results do not depend on its size. */
public record ParallelJobs(int threads, ProgressListener listener) {
    public void search(List<DesignSearch> searches, SearchResults results) {
        execute(searches, results::run, "search", true);
    }

    /** Returns the results in the order of the jobs. The work tells what share of its job it has done. */
    public <T, R> List<R> execute(List<T> jobs, BiFunction<T, DoubleConsumer, R> work, String noun, boolean logged) {
        if (jobs.isEmpty()) {
            return List.of();
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, jobs.size()));
        try (ProgressListener.Progress progress = listener.start(jobs.size(), noun, logged)) {
            List<Future<R>> pending = jobs.stream()
                    .map(job -> pool.submit(() -> {
                        DoubleConsumer reached = progress.ofOneJob();
                        R result = work.apply(job, reached);
                        reached.accept(1);
                        return result;
                    }))
                    .toList();
            return pending.stream().map(ParallelJobs::await).toList();
        } finally {
            pool.shutdownNow();
        }
    }

    /** A job's failure is thrown as it is, so that its message reaches the user. */
    private static <R> R await(Future<R> result) {
        try {
            return result.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
