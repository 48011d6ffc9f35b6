package dev.heddle.engine.flit;

import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The threads that take all regions from one time to another. They go in rounds and meet after each. A round is as long
 * as the links between regions allow, so no region needs what another does in the same one.
 */
final class Crew extends Phaser {
    /** About as long as it takes to wake a sleeping thread a few times over. */
    private static final int SPINS = 20_000;

    private final List<List<Region>> shares;
    private final Border border;
    private final int lookAhead;
    private final long until;
    private final AtomicLong nextWork;
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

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
        for (List<Region> share : shares.subList(1, shares.size())) {
            Thread helper = new Thread(() -> work(share), "heddle-regions");
            helper.setDaemon(true);
            helper.setUncaughtExceptionHandler((thread, cause) -> {
                failure.set(cause);
                forceTermination();
            });
            helper.start();
        }
        try {
            work(shares.get(0));
        } finally {
            forceTermination();
        }
        Throwable cause = failure.get();
        if (cause instanceof Error error) {
            throw error;
        }
        if (cause != null) {
            throw new IllegalStateException(cause);
        }
    }

    private void work(List<Region> regions) {
        int round = 0;
        for (; start < until && !isTerminated(); round++) {
            long end = Math.min(until, start + lookAhead);
            long next = until;
            for (Region region : regions) {
                next = region.run(round, start, end, next);
            }
            nextWork.accumulateAndGet(next, Math::min);
            meet();
        }
        for (Region region : regions) {
            border.collect(region, round);
        }
        meet();
    }

    /** The others are seldom far behind, so a thread looks out for them before it sleeps. */
    private void meet() {
        int phase = arrive();
        for (int spin = 0; spin < SPINS && getPhase() == phase; spin++) {
            Thread.onSpinWait();
        }
        awaitAdvance(phase);
    }

    @Override
    protected boolean onAdvance(int phase, int parties) {
        start = nextWork.getAndSet(until);
        return false;
    }
}
