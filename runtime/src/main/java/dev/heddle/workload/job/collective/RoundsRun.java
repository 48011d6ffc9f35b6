package dev.heddle.workload.job.collective;

import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Transfer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Takes each rank through its {@link Rounds}, message by message. A slot is one stream of one rank. */
final class RoundsRun implements Phase.Run {
    private final Rounds rounds;
    private final PhaseContext context;
    private final int streams;
    private final int[] nextRound;

    /** By slot, the sends and receives that its round still waits for. */
    private final int[] outstanding;

    /** By rank, the streams that have not ended. */
    private final int[] activeStreams;

    private final Map<Envelope, Mailbox> unmatched = new HashMap<>();

    /** The sends that wait for their receivers, each to be told the time. */
    private final Map<Envelope, LongConsumer> heldBack = new HashMap<>();

    private record Envelope(int from, int to, long tag) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Envelope that && from == that.from && to == that.to && tag == that.tag;
        }

        /** The sums of small multiples that a record would use collide all the time. */
        @Override
        public int hashCode() {
            return Long.hashCode(
                    (((long) from << Integer.SIZE | to) * 0x9E3779B97F4A7C15L + tag) * 0x9E3779B97F4A7C15L);
        }
    }

    /** The messages of one envelope that have arrived, less the receives that a slot has posted for them. */
    private static final class Mailbox {
        int balance;
        int slot;
    }

    RoundsRun(Rounds rounds, PhaseContext context) {
        this.rounds = rounds;
        this.context = context;
        streams = rounds.streams();
        activeStreams = new int[rounds.ranks.count()];
        nextRound = new int[activeStreams.length * streams];
        outstanding = new int[nextRound.length];
    }

    @Override
    public void enter(int rank, long now) {
        activeStreams[rank] = streams;
        for (int stream = 0; stream < streams; stream++) {
            proceed(rank * streams + stream, now);
        }
    }

    /** Starts rounds until one has to wait. */
    private void proceed(int slot, long now) {
        int rank = slot / streams;
        int stream = slot % streams;
        int last = rounds.rounds(rank, stream);
        Round round = new Posting(slot, now);
        while (outstanding[slot] == 0 && nextRound[slot] < last) {
            rounds.describe(rank, stream, nextRound[slot]++, round);
        }
        if (outstanding[slot] == 0 && --activeStreams[rank] == 0) {
            context.done(rank, now);
        }
    }

    private void complete(int slot, long now) {
        if (--outstanding[slot] == 0) {
            proceed(slot, now);
        }
    }

    private void arrive(Envelope envelope, long now) {
        Mailbox mailbox = change(envelope, 1);
        if (mailbox.balance <= 0) {
            complete(mailbox.slot, now);
        }
    }

    private Mailbox change(Envelope envelope, int by) {
        Mailbox mailbox = unmatched.computeIfAbsent(envelope, first -> new Mailbox());
        mailbox.balance += by;
        if (mailbox.balance == 0) {
            unmatched.remove(envelope);
        }
        return mailbox;
    }

    @Override
    public String awaitedBy(int rank) {
        return unmatched.entrySet().stream()
                .filter(entry -> entry.getKey().to() == rank && entry.getValue().balance < 0)
                .map(entry -> entry.getKey().from())
                .min(Integer::compare)
                .map(from -> "a message from " + rounds.ranks.name(from))
                .orElse("a message of its own to leave");
    }

    private final class Posting implements Round {
        private final int slot;
        private final long now;

        Posting(int slot, long now) {
            this.slot = slot;
            this.now = now;
        }

        @Override
        public void send(Transfer transfer, long tag) {
            post(transfer, new Envelope(transfer.from(), transfer.to(), tag)).accept(now);
        }

        @Override
        public void sendWhenAwaited(Transfer transfer, long tag) {
            Envelope envelope = new Envelope(transfer.from(), transfer.to(), tag);
            if (unmatched.containsKey(envelope)) {
                post(transfer, envelope).accept(now);
            } else {
                heldBack.put(envelope, post(transfer, envelope));
            }
        }

        /** Returns what starts the message. */
        private LongConsumer post(Transfer transfer, Envelope envelope) {
            outstanding[slot]++;
            return start -> context.send(transfer, start, time -> complete(slot, time), time -> arrive(envelope, time));
        }

        @Override
        public void receive(int from, long tag) {
            Envelope envelope = new Envelope(from, slot / streams, tag);
            LongConsumer send = heldBack.remove(envelope);
            if (send != null) {
                send.accept(now);
            }
            Mailbox mailbox = change(envelope, -1);
            if (mailbox.balance < 0) {
                mailbox.slot = slot;
                outstanding[slot]++;
            }
        }
    }
}
