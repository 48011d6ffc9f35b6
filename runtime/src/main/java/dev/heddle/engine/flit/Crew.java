package dev.heddle.engine.flit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The threads that take all regions from one time to another. They go in rounds and meet after each. A round is as long
 * as the links between regions allow, so no region needs what another does in the same one.
 */
final class Crew extends Phaser {
    /** About as long as it takes to wake a sleeping thread a few times over. */
    private static final int SPINS = 20_000;

    /** Its threads end after a minute without work, and do not keep Java running. */
    private static final Executor HELPERS = Executors.newCachedThreadPool(work -> {
        Thread helper = new Thread(work, "heddle-regions");
        helper.setDaemon(true);
        return helper;
    });

    private final List<List<Region>> shares;
    private final Border border;
    private final int lookAhead;
    private final long until;
    private final AtomicLong nextWork;

    /** The first cycle of the present round. It changes only while all threads wait. */
    private long start;

    private Crew(List<List<Region>> shares, Border border, int lookAhead, long from, long until) {
        super(shares.size());
        this.shares = shares;
        this.border = border;
        this.lookAhead = lookAhead;
        this.start = from;
        this.until = until;
        nextWork = new AtomicLong(until);
    }

    /** The calling thread takes the first share. When it returns, the others are done and no mail is left. */
    static void run(List<List<Region>> shares, Border border, int lookAhead, long from, long until) {
        new Crew(shares, border, lookAhead, from, until).run();
    }

    private void run() {
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        try {
            for (List<Region> share : shares.subList(1, shares.size())) {
                helpers.add(CompletableFuture.runAsync(() -> work(share), HELPERS));
            }
            work(shares.get(0));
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
    }

    /** A thread that is through, or has failed, terminates the phaser: nobody waits for it any more. */
    private void work(List<Region> regions) {
        try {
            int round = 0;
            for (; start < until; round++) {
                runRound(regions, round);
                if (!meet()) {
                    return;
                }
            }
            for (Region region : regions) {
                border.collect(region, round);
            }
            meet();
        } finally {
            forceTermination();
        }
    }

    private void runRound(List<Region> regions, int round) {
        long end = Math.min(until, start + lookAhead);
        long next = until;
        for (Region region : regions) {
            next = region.run(round, start, end, next);
        }
        nextWork.accumulateAndGet(next, Math::min);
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
        start = nextWork.getAndSet(until);
        return false;
    }
}
