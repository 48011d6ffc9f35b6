package dev.heddle.routing.opensm;

/** The parallel cables from a switch to one neighbour, with ftree's counts of the routes that were laid along them. */
final class FtreePortGroup {
    /** Routes are laid outwards from their destination, so packets go the other way. */
    static final int CLIMBS = 0;

    static final int DESCENTS = 1;

    final int neighbour;

    private final int neighbourPlace;

    /** For each cable, what the neighbour's table holds for its end. */
    private final byte[] entries;

    /** The two counts of the whole group, and then those of each cable. */
    private final int[] counts;

    FtreePortGroup(int neighbour, int neighbourPlace, byte[] entries) {
        this.neighbour = neighbour;
        this.neighbourPlace = neighbourPlace;
        this.entries = entries;
        counts = new int[2 + 2 * entries.length];
    }

    /** The cable with the lowest count of a kind, and of equals the first. */
    int leastUsed(int kind) {
        int best = 0;
        for (int cable = 1; cable < entries.length; cable++) {
            best = counts[2 + 2 * cable + kind] < counts[2 + 2 * best + kind] ? cable : best;
        }
        return best;
    }

    byte entry(int cable) {
        return entries[cable];
    }

    void countForGroup(int kind) {
        counts[kind]++;
    }

    void countForCable(int cable, int kind) {
        counts[2 + 2 * cable + kind]++;
    }

    /** By a count and then the neighbour's index. Insertion keeps equals in order, and the lists are nearly sorted. */
    static void sort(FtreePortGroup[] groups, int kind) {
        for (int i = 1; i < groups.length; i++) {
            FtreePortGroup group = groups[i];
            int to = i;
            for (; to > 0 && group.key(kind) < groups[to - 1].key(kind); to--) {
                groups[to] = groups[to - 1];
            }
            if (to != i) {
                groups[to] = group;
            }
        }
    }

    private long key(int kind) {
        return (long) counts[kind] << Integer.SIZE | neighbourPlace;
    }
}
