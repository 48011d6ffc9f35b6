package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.engine.PacketRandom;
import dev.heddle.metric.Journey;
import dev.heddle.metric.Loss;
import dev.heddle.metric.Tally;
import dev.heddle.traffic.Source;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** The packets in the fabric, each a row of one flat table. A packet is its row's offset; freed rows are reused. */
final class Packets {
    static final int NONE = -1;

    private static final int SIZE = 0;
    private static final int NEXT = 1;
    private static final int DESTINATION = 2;
    private static final int HOPS = 3;
    private static final int NOTE = 4;
    private static final int RANDOM = 5;
    private static final int TRAFFIC = 6;
    private static final int UNRECEIVED = 7;
    // The low 32 bits of a cycle. No run is long enough for a packet's age to overflow them.
    private static final int CREATED = 8;
    private static final int INJECTED = 9;
    private static final int SOURCE = 10;
    private static final int WAITED = 11;
    private static final int CANDIDATE_COUNT = 12;
    private static final int CANDIDATES = 13;

    private final int stride;
    private final Tally[] tallies;
    private final ObjLongConsumer<Journey> listener;
    private final Journey journey = new Journey();
    private final IntList free = new IntList();
    private int[] table;
    private int used;

    /** The listener is told of each packet that arrives, and when. */
    Packets(int maxCandidates, List<Tally> tallies, ObjLongConsumer<Journey> listener) {
        this.listener = listener;
        this.tallies = tallies.toArray(Tally[]::new);
        stride = CANDIDATES + 2 * maxCandidates;
        table = new int[1024 * stride];
    }

    /** Takes the source's front packet. */
    int create(Source source, long now) {
        int packet = free.size() > 0 ? free.removeLast() : extend();
        table[packet + SIZE] = source.size();
        table[packet + UNRECEIVED] = source.size();
        table[packet + DESTINATION] = source.destination();
        table[packet + TRAFFIC] = source.traffic();
        table[packet + SOURCE] = source.host();
        table[packet + CANDIDATE_COUNT] = 0;
        table[packet + CREATED] = (int) source.created();
        table[packet + HOPS] = 0;
        table[packet + NOTE] = 0;
        table[packet + INJECTED] = (int) now;
        table[packet + RANDOM] = source.seed();
        source.take(now);
        return packet;
    }

    boolean isEmpty() {
        return free.size() * stride == used;
    }

    private int extend() {
        if (used == table.length) {
            table = Arrays.copyOf(table, Math.multiplyExact(2, table.length));
        }
        used += stride;
        return used - stride;
    }

    /** Counts one flit at the destination. The last one completes the packet and frees its row. */
    void receiveFlit(int packet, long now) {
        Tally tally = tallies[table[packet + TRAFFIC]];
        tally.received(now, 1);
        if (--table[packet + UNRECEIVED] == 0) {
            journey.source = table[packet + SOURCE];
            journey.destination = table[packet + DESTINATION];
            journey.size = table[packet + SIZE];
            journey.created = cycle(packet + CREATED, now);
            journey.injected = cycle(packet + INJECTED, now);
            journey.hops = table[packet + HOPS];
            tally.delivered(now, journey);
            listener.accept(journey, now);
            free.add(packet);
        }
    }

    /** Counts one flit at a siding. Returns whether it was the last; the packet is then as it was before this switch. */
    boolean takeInFlit(int packet) {
        if (--table[packet + UNRECEIVED] > 0) {
            return false;
        }
        table[packet + UNRECEIVED] = table[packet + SIZE];
        table[packet + HOPS]--;
        return true;
    }

    /** None of its flits may be left anywhere. */
    void drop(int packet, long now, Loss cause) {
        tallies[table[packet + TRAFFIC]].lost(now, cycle(packet + CREATED, now), cause);
        table[packet + UNRECEIVED] = 0;
        free.add(packet);
    }

    private long cycle(int field, long now) {
        return now - Integer.toUnsignedLong((int) now - table[field]);
    }

    void countLeftOver() {
        for (int packet = 0; packet < used; packet += stride) {
            tallies[table[packet + TRAFFIC]].leftOver(table[packet + UNRECEIVED] > 0 ? 1 : 0);
        }
    }

    int size(int packet) {
        return table[packet + SIZE];
    }

    int destination(int packet) {
        return table[packet + DESTINATION];
    }

    /** The packet behind this one in the buffer that holds its tail. */
    int next(int packet) {
        return table[packet + NEXT];
    }

    void link(int packet, int next) {
        table[packet + NEXT] = next;
    }

    int note(int packet) {
        return table[packet + NOTE];
    }

    void note(int packet, int note) {
        table[packet + NOTE] = note;
    }

    int draw(int packet, int bound) {
        table[packet + RANDOM] += PacketRandom.INCREMENT;
        return PacketRandom.below(bound, table[packet + RANDOM]);
    }

    void countHop(int packet) {
        table[packet + HOPS]++;
        table[packet + WAITED] = 0;
    }

    /** Counts a step in which the head found no channel, and returns how many there were before at this switch. */
    int waitInVain(int packet) {
        return table[packet + WAITED]++;
    }

    void forgetCandidates(int packet) {
        table[packet + CANDIDATE_COUNT] = 0;
    }

    void addCandidate(int packet, int port, int terms) {
        int slot = packet + CANDIDATES + 2 * table[packet + CANDIDATE_COUNT]++;
        table[slot] = port;
        table[slot + 1] = terms;
    }

    int candidates(int packet) {
        return table[packet + CANDIDATE_COUNT];
    }

    int candidatePort(int packet, int index) {
        return table[packet + CANDIDATES + 2 * index];
    }

    /** See {@link Terms}. */
    int candidateTerms(int packet, int index) {
        return table[packet + CANDIDATES + 2 * index + 1];
    }
}
