package dev.heddle.engine.parallel;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Threads that each do their share of a round, meet, and go on until the work is over or one of them fails. */
final class ThreadTeam extends Phaser {
    /** About as long as it takes to wake a sleeping thread a few times over. */
    private static final int SPINS = 20_000;

    /** Its threads end after a minute without work, and do not keep Java running. */
    private static final Executor HELPERS = Executors.newCachedThreadPool(work -> {
        Thread helper = new Thread(work, "heddle-regions");
        helper.setDaemon(true);
        return helper;
    });

    private final IntConsumer share;
    private final BooleanSupplier betweenRounds;

    /** The last to end a round does what lies between two, which says whether there is another. */
    ThreadTeam(int threads, IntConsumer share, BooleanSupplier betweenRounds) {
        super(threads);
        this.share = share;
        this.betweenRounds = betweenRounds;
    }

    /** The calling thread is number 0. When it returns, the others are done. */
    void run() {
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        try {
            IntStream.range(1, getRegisteredParties())
                    .forEach(thread -> helpers.add(CompletableFuture.runAsync(() -> work(thread), HELPERS)));
            work(0);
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

    /** A thread that has failed terminates the phaser, so that nobody waits for it. */
    private void work(int thread) {
        try {
            do {
                share.accept(thread);
            } while (meet());
        } finally {
            forceTermination();
        }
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
        return !betweenRounds.getAsBoolean();
    }
}
