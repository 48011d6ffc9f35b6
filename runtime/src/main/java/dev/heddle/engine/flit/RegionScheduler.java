package dev.heddle.engine.flit;

import dev.heddle.fault.FaultInjector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The threads that take all regions from one time to another. They go in rounds and meet after each. A round is as long
 * as the links between regions allow, so no region needs what another does in the same one. A thread
 * begins a round with its own share of the regions, and then takes those that a slower one has not begun.
 *
 * <p>A round also ends when a fault, a notice or a change of tables is due. Those reach across regions, so they happen
 * between rounds, on one thread and with no mail under way.
 */
final class RegionScheduler extends Phaser {
    /** About as long as it takes to wake a sleeping thread a few times over. */
    private static final int SPINS = 20_000;

    /** Its threads end after a minute without work, and do not keep Java running. */
    private static final Executor HELPERS = Executors.newCachedThreadPool(work -> {
        Thread helper = new Thread(work, "heddle-regions");
        helper.setDaemon(true);
        return helper;
    });

    private final List<WorkerThread> workers;
    private final List<Region> regions;
    private final RegionExchange exchange;
    private final @Nullable FaultInjector faults;
    private final long until;
    private final AtomicLong nextWork;

    // The present round, its first cycle, and the time that no round may pass. They change only while all threads wait.
    private int round;
    private long start;
    private long limit;

    RegionScheduler(
            List<WorkerThread> workers,
            List<Region> regions,
            RegionExchange exchange,
            @Nullable FaultInjector faults,
            long from,
            long until) {
        super(workers.size());
        this.workers = workers;
        this.regions = regions;
        this.exchange = exchange;
        this.faults = faults;
        this.start = from;
        this.until = until;
        this.limit = until;
        nextWork = new AtomicLong(until);
    }

    /** The calling thread is the first worker. When it returns, the others are done and no mail is left. */
    void run() {
        runFaultsDue();
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        try {
            for (WorkerThread worker : workers.subList(1, workers.size())) {
                helpers.add(CompletableFuture.runAsync(() -> work(worker), HELPERS));
            }
            work(workers.get(0));
        } finally {
            forceTermination();
        }
        try {
            helpers.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        }
        collectMail();
    }

    private void collectMail() {
        regions.forEach(region -> exchange.collect(region, round));
    }

    private void runFaultsDue() {
        if (faults == null || start >= until) {
            return;
        }
        if (faults.nextTime() <= start) {
            collectMail();
            faults.runUntil(start);
        }
        limit = Math.min(until, faults.nextTime());
    }

    /** A thread that is through, or has failed, terminates the phaser: nobody waits for it any more. */
    private void work(WorkerThread worker) {
        try {
            for (boolean goesOn = true; goesOn && start < until; goesOn = meet()) {
                runRound(worker);
            }
        } finally {
            forceTermination();
        }
    }

    /** Forwards through its own share and backwards through the rest, so that most regions stay with one thread. */
    private void runRound(WorkerThread worker) {
        long end = Math.min(limit, start + exchange.lookAhead());
        long next = limit;
        int first = firstOfShare(worker.number());
        int own = firstOfShare(worker.number() + 1) - first;
        for (int i = 0; i < regions.size(); i++) {
            Region region = regions.get(i < own ? first + i : Math.floorMod(first + own - 1 - i, regions.size()));
            if (region.claim(start, worker)) {
                next = region.run(round, start, end, next);
            }
        }
        nextWork.accumulateAndGet(next, Math::min);
    }

    private int firstOfShare(int worker) {
        return worker * regions.size() / workers.size();
    }

    /** False if the work is over. The others are seldom far behind, so a thread looks out for them before it sleeps. */
    private boolean meet() {
        int phase = arrive();
        for (int spin = 0; spin < SPINS && getPhase() == phase; spin++) {
            Thread.onSpinWait();
        }
        return awaitAdvance(phase) >= 0;
    }

    @Override
    protected boolean onAdvance(int phase, int parties) {
        round++;
        start = nextWork.getAndSet(until);
        runFaultsDue();
        return false;
    }
}
