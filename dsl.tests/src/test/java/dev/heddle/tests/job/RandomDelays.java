package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.heddle.value.RandomStreams;
import dev.heddle.workload.job.LongFlow;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Transfer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Stands in for a job's run: every message takes a random time, so a phase meets every order of events. */
final class RandomDelays implements PhaseContext {
    final List<Sent> sent = new ArrayList<>();

    /** By rank: when it was done, and from which ranks it had heard by then, directly or through others. */
    final Map<Integer, Long> doneAt = new HashMap<>();

    final List<BitSet> heardOf = new ArrayList<>();

    private final UniformRandomProvider random;
    private final NavigableMap<Long, List<LongConsumer>> due = new TreeMap<>();

    record Sent(Transfer transfer, long start, long left, long arrival) {}

    RandomDelays(int ranks, long seed) {
        random = RandomStreams.of(seed);
        for (int rank = 0; rank < ranks; rank++) {
            heardOf.add(new BitSet());
        }
    }

    /** Each rank enters at its time. */
    void run(Phase phase, IntToLongFunction entry) {
        doneAt.clear();
        Phase.Run run = phase.begin(this);
        IntStream.range(0, heardOf.size())
                .forEach(rank -> at(entry.applyAsLong(rank), now -> {
                    heardOf.get(rank).set(rank);
                    run.enter(rank, now);
                }));
        while (!due.isEmpty()) {
            Map.Entry<Long, List<LongConsumer>> next = due.pollFirstEntry();
            next.getValue().forEach(action -> action.accept(next.getKey()));
        }
        assertEquals(heardOf.size(), doneAt.size(), "ranks that are done");
    }

    @Override
    public void send(Transfer transfer, long now, LongConsumer onLeft, LongConsumer onArrival) {
        assertFalse(doneAt.containsKey(transfer.from()), "a rank sends after it is done");
        long left = now + 1 + random.nextInt(100);
        long arrival = left + random.nextInt(1000);
        BitSet news = (BitSet) heardOf.get(transfer.from()).clone();
        sent.add(new Sent(transfer, now, left, arrival));
        at(left, onLeft);
        at(arrival, time -> {
            assertFalse(doneAt.containsKey(transfer.to()), "a rank is done before its message has arrived");
            heardOf.get(transfer.to()).or(news);
            onArrival.accept(time);
        });
    }

    @Override
    public boolean takesLongFlows() {
        return false;
    }

    @Override
    public void send(LongFlow flow, long now, LongConsumer onEnd) {
        throw new AssertionError("a long flow was not asked for");
    }

    @Override
    public void at(long time, LongConsumer action) {
        due.computeIfAbsent(time, first -> new ArrayList<>()).add(action);
    }

    @Override
    public void done(int rank, long now) {
        assertNull(doneAt.put(rank, now), "a rank is done twice");
    }

    @Override
    public UniformRandomProvider random() {
        return random;
    }
}
