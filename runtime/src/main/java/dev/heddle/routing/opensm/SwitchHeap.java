package dev.heddle.routing.opensm;

/**
 * A heap with four children to a place, as OpenSM's {@code cl_heap}. sssp's choice among equally short paths is the order
 * in which equal keys leave this heap, so no other heap gives the same tables.
 */
final class SwitchHeap {
    static final long FAR = Long.MAX_VALUE;

    private static final int CHILDREN = 4;

    private final int[] items;
    private final long[] keys;
    private final int[] placeOf;
    private int size;

    /** For the items from 0 to one below the bound. */
    SwitchHeap(int bound) {
        items = new int[bound];
        keys = new long[bound];
        placeOf = new int[bound];
    }

    void addFar(int item) {
        put(size++, item, FAR);
    }

    void clear() {
        size = 0;
    }

    void lower(int item, long key) {
        int place = placeOf[item];
        for (int parent = (place - 1) / CHILDREN; place > 0 && key < keys[parent]; parent = (place - 1) / CHILDREN) {
            put(place, items[parent], keys[parent]);
            place = parent;
        }
        put(place, item, key);
    }

    int removeLeast() {
        int least = items[0];
        int item = items[--size];
        long key = keys[size];
        int place = 0;
        for (int first = 1; first < size; first = CHILDREN * place + 1) {
            int child = first;
            for (int other = first + 1; other < Math.min(size, first + CHILDREN); other++) {
                child = keys[other] <= keys[child] ? other : child;
            }
            if (key <= keys[child]) {
                break;
            }
            put(place, items[child], keys[child]);
            place = child;
        }
        put(place, item, key);
        return least;
    }

    private void put(int place, int item, long key) {
        items[place] = item;
        keys[place] = key;
        placeOf[item] = place;
    }
}
