package dev.heddle.engine.parallel;

import dev.heddle.engine.host.HostLayer;
import dev.heddle.fault.FaultInjector;
import dev.heddle.fault.FaultTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/**
 * Takes all regions of an engine from one time to another. Its threads go in rounds and meet after each. A round is as long as
 * the links between regions allow, so no region needs what another does in the same one (the conservative windows of Nicol,
 * 1993). A thread begins with its own share of the regions, and then takes those that a slower one has not begun.
 *
 * <p>Between rounds, one thread carries out faults and other {@link GlobalEvents}, and lets the jobs run.
 */
public final class RegionScheduler {
    private final Region[] regions;
    private final int threads;
    private final HostLayer hosts;
    private final LongUnaryOperator latestEnd;
    private final List<GlobalEvents> globalEvents = new ArrayList<>();
    private final Round round = new Round();

    /** By region, the number of the last round for which a thread has taken it. */
    private final AtomicIntegerArray claimed;

    private final AtomicLong nextWork = new AtomicLong();
    private long until;

    /** No region needs to look further ahead for work. */
    private long limit;

    /** The function gives the latest end of a round that starts at a time. */
    public RegionScheduler(List<? extends Region> regions, int threads, HostLayer hosts, LongUnaryOperator latestEnd) {
        this.regions = regions.toArray(Region[]::new);
        this.threads = threads;
        this.hosts = hosts;
        this.latestEnd = latestEnd;
        claimed = new AtomicIntegerArray(regions.size());
    }

    /** Of events of the same time, those that were added first happen first. */
    public void add(GlobalEvents events) {
        globalEvents.add(events);
    }

    /** Starts a schedule of faults on an engine and its hosts. */
    public void add(FaultInjector faults, FaultTarget engine) {
        FaultEvents events = new FaultEvents(faults, engine, hosts);
        faults.start(events);
        add(events);
    }

    /** Simulates every tick before the given one. When it returns, no other thread is at work and no mail is left. */
    public void advanceTo(long time) {
        long from = until;
        if (time <= from) {
            return;
        }
        until = time;
        hosts.advanceTo(time);
        boolean goesOn = prepareRound(from);
        if (threads > 1) {
            new ThreadTeam(threads, this::runShare, () -> prepareRound(nextWork.get())).run();
        }
        while (threads == 1 && goesOn) {
            long next = limit;
            for (Region region : regions) {
                next = run(region, 0, next);
            }
            goesOn = prepareRound(next);
        }
        collectMail();
    }

    /** Returns false if the work is over. */
    private boolean prepareRound(long nextOfRegions) {
        round.number++;
        round.start = Math.min(nextOfRegions, Math.min(nextGlobalEvent(), hosts.nextReaction()));
        if (round.start >= until) {
            return false;
        }
        if (nextGlobalEvent() <= round.start) {
            collectMail();
            globalEvents.stream()
                    .filter(events -> events.nextTime() <= round.start)
                    .forEach(events -> events.runUntil(round.start));
        }
        limit = Math.min(until, nextGlobalEvent());
        round.end = Math.min(limit, latestEnd.applyAsLong(round.start));
        nextWork.setPlain(limit);
        hosts.reactBefore(round.end);
        return true;
    }

    private long nextGlobalEvent() {
        long next = Long.MAX_VALUE;
        for (int i = 0; i < globalEvents.size(); i++) {
            next = Math.min(next, globalEvents.get(i).nextTime());
        }
        return next;
    }

    private void collectMail() {
        for (Region region : regions) {
            region.collectMail(round.number);
        }
    }

    /** Forwards through its own share and backwards through the rest, so that most regions stay with one thread. */
    private void runShare(int thread) {
        int first = thread * regions.length / threads;
        int own = (thread + 1) * regions.length / threads - first;
        long next = limit;
        for (int i = 0; i < regions.length; i++) {
            int region = i < own ? first + i : Math.floorMod(first + own - 1 - i, regions.length);
            if (claimed.get(region) != round.number && claimed.getAndSet(region, round.number) != round.number) {
                regions[region].hosts().countOn(thread);
                next = run(regions[region], thread, next);
            }
        }
        nextWork.accumulateAndGet(next, Math::min);
    }

    private long run(Region region, int thread, long nextSoFar) {
        region.collectMail(round.number);
        return region.run(round, thread, nextSoFar);
    }
}
