package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import dev.heddle.engine.PacketRandom;
import dev.heddle.metric.Tally;
import dev.heddle.traffic.Source;
import java.util.Arrays;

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
    private static final int CANDIDATE_COUNT = 10;
    private static final int CANDIDATES = 11;

    private final int stride;
    private final IntList free = new IntList();
    private int[] table;
    private int used;

    Packets(int maxCandidates) {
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
    void receiveFlit(int packet, long now, Tally[] tallies) {
        Tally tally = tallies[table[packet + TRAFFIC]];
        tally.received(now, 1);
        if (--table[packet + UNRECEIVED] == 0) {
            tally.delivered(now, cycle(packet + CREATED, now), cycle(packet + INJECTED, now), table[packet + HOPS]);
            free.add(packet);
        }
    }

    private long cycle(int field, long now) {
        return now - Integer.toUnsignedLong((int) now - table[field]);
    }

    void countLeftOver(Tally[] tallies) {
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

    /** The switches at which the packet has been routed. */
    int hops(int packet) {
        return table[packet + HOPS];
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

    /** Counts a hop and forgets the candidates of the last. */
    void beginRoute(int packet) {
        table[packet + HOPS]++;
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
