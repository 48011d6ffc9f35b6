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

/**
 * The packets in one region, each a row of one flat table. A packet is its row's offset; freed rows are reused. One
 * that stretches over several regions has a row in each, and the row at its head answers for it.
 */
final class Packets {
    static final int NONE = -1;

    private static final int SIZE = 0;
    private static final int DESTINATION = 1;
    private static final int HOPS = 2;
    private static final int NOTE = 3;
    private static final int RANDOM = 4;
    private static final int TRAFFIC = 5;
    private static final int SOURCE = 6;
    // The low 32 bits of a cycle. No run is long enough for a packet's age to overflow them.
    private static final int CREATED = 7;
    private static final int INJECTED = 8;
    /** 1 if the row answers for a packet, and otherwise 0. */
    private static final int ANSWERS = 9;

    // The fields above travel with the head to another region, two in each item of a batch. Those below stay.
    private static final int NEXT = 10;
    private static final int WAITED = 11;
    private static final int CANDIDATE_COUNT = 12;
    private static final int CANDIDATES = 13;

    static final int TRAVELLING_ITEMS = NEXT / 2;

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
        table = new int[256 * stride];
    }

    void reportTo(List<Tally> others) {
        for (int traffic = 0; traffic < tallies.length; traffic++) {
            tallies[traffic] = others.get(traffic);
        }
    }

    /** Takes the source's front packet. */
    int create(Source source, long now) {
        int packet = open();
        table[packet + SIZE] = source.size();
        table[packet + DESTINATION] = source.destination();
        table[packet + TRAFFIC] = source.traffic();
        table[packet + SOURCE] = source.host();
        table[packet + CREATED] = (int) source.created();
        table[packet + HOPS] = 0;
        table[packet + NOTE] = 0;
        table[packet + INJECTED] = (int) now;
        table[packet + RANDOM] = source.seed();
        source.take(now);
        return packet;
    }

    /** Appends what goes with the head; from then on the copy answers. The row stays, for the flits behind it, until it is freed. */
    void handOver(int packet, Batch mail) {
        for (int field = packet; field < packet + 2 * TRAVELLING_ITEMS; field += 2) {
            mail.add((long) table[field] << Integer.SIZE | Integer.toUnsignedLong(table[field + 1]));
        }
        table[packet + ANSWERS] = 0;
    }

    /** A row for the packet that another region has appended at the given place. */
    int takeOver(Batch mail, int at) {
        int packet = open();
        for (int i = 0; i < TRAVELLING_ITEMS; i++) {
            table[packet + 2 * i] = (int) (mail.get(at + i) >> Integer.SIZE);
            table[packet + 2 * i + 1] = (int) mail.get(at + i);
        }
        return packet;
    }

    private int open() {
        int packet = free.size() > 0 ? free.removeLast() : extend();
        table[packet + ANSWERS] = 1;
        table[packet + CANDIDATE_COUNT] = 0;
        return packet;
    }

    void free(int packet) {
        table[packet + ANSWERS] = 0;
        free.add(packet);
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

    /** Counts a flit at its destination. The tail completes the packet and frees its row. */
    void receive(long flit, long now) {
        int packet = Flit.packet(flit);
        Tally tally = tallies[table[packet + TRAFFIC]];
        tally.received(now, 1);
        if (Flit.tail(flit) == 1) {
            journey.source = table[packet + SOURCE];
            journey.destination = table[packet + DESTINATION];
            journey.size = table[packet + SIZE];
            journey.created = cycle(packet + CREATED, now);
            journey.injected = cycle(packet + INJECTED, now);
            journey.hops = table[packet + HOPS];
            tally.delivered(now, journey);
            listener.accept(journey, now);
            free(packet);
        }
    }

    /** For a packet that a siding has taken in: it is then as it was before this switch. */
    void uncountHop(int packet) {
        table[packet + HOPS]--;
    }

    /** None of its flits may be left anywhere. */
    void drop(int packet, long now, Loss cause) {
        tallies[table[packet + TRAFFIC]].lost(now, cycle(packet + CREATED, now), cause);
        free(packet);
    }

    private long cycle(int field, long now) {
        return now - Integer.toUnsignedLong((int) now - table[field]);
    }

    void countLeftOver(List<Tally> totals) {
        for (int packet = 0; packet < used; packet += stride) {
            totals.get(table[packet + TRAFFIC]).leftOver(table[packet + ANSWERS]);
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
