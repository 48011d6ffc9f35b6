package dev.heddle.engine.packet.state;

/** Where a signed whole number lies in a row of longs. The compiler folds a constant one into two shifts. */
record BitField(int word, int shift, int bits) {
    /** The next in the same word. */
    BitField then(int moreBits) {
        return new BitField(word, shift + bits, moreBits);
    }

    int get(long[] table, int row) {
        return (int) (table[row + word] << (Long.SIZE - shift - bits) >> (Long.SIZE - bits));
    }

    /** A word that holds only this field. */
    long of(int value) {
        return (value & ((1L << bits) - 1)) << shift;
    }

    void set(long[] table, int row, int value) {
        table[row + word] = (table[row + word] & ~of(-1)) | of(value);
    }
}
