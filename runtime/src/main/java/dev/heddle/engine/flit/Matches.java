package dev.heddle.engine.flit;

import java.util.Arrays;

/** A list of (input, output, tag). */
final class Matches {
    private static final int STRIDE = 3;

    private int[] table = new int[0];
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Makes room for so many further calls of {@link #add}. */
    void reserve(int more) {
        if ((size + more) * STRIDE > table.length) {
            table = Arrays.copyOf(table, 2 * (size + more) * STRIDE);
        }
    }

    void add(int input, int output, int tag) {
        int row = size++ * STRIDE;
        table[row] = input;
        table[row + 1] = output;
        table[row + 2] = tag;
    }

    int input(int index) {
        return table[index * STRIDE];
    }

    int output(int index) {
        return table[index * STRIDE + 1];
    }

    int tag(int index) {
        return table[index * STRIDE + 2];
    }
}
