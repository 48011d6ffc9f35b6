package dev.heddle.engine;

import java.util.Arrays;

/** A growing list of ints that allocates nothing once it has reached its working size. */
public final class IntList {
    private int[] items = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public int get(int index) {
        return items[index];
    }

    public void set(int index, int item) {
        items[index] = item;
    }

    public void add(int item) {
        if (size == items.length) {
            grow();
        }
        items[size++] = item;
    }

    public void add(int first, int second) {
        if (size + 1 >= items.length) {
            grow();
        }
        items[size] = first;
        items[size + 1] = second;
        size += 2;
    }

    public int removeLast() {
        return items[--size];
    }

    /** Keeps the first {@code count} items. */
    public void truncate(int count) {
        size = count;
    }

    private void grow() {
        items = Arrays.copyOf(items, 2 * items.length);
    }
}
