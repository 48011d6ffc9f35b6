package dev.heddle.engine.flit;

import dev.heddle.catalog.Entry;

/** Each input picks one of its requests, then each output one of the inputs (Dally and Towles, 2004, section 19.3). */
final class SeparableInputFirst extends Allocator {
    static final Entry<Factory> ENTRY = Entry.of(
            "separable_input_first",
            "Each input picks a request in turn, then each output picks an input in turn. It heeds ranks.",
            arguments -> SeparableInputFirst::new);

    private SeparableInputFirst(int inputs, int outputs, boolean rankAtOutputs) {
        super(new Arbiters(
                inputs, outputs, true, Request.RANK_AND_TAG, rankAtOutputs ? Request.RANK_AND_TAG : Request.TAG));
    }

    @Override
    void match(Batch requests, Batch matches) {
        arbiters.match(requests, matches, true);
    }

    /** Of one wish's outputs, the input could pick only the nearest. */
    @Override
    void matchAny(Batch wishes, Batch matches) {
        int count = wishes.size() / 2;
        for (int i = 0; i < count; i++) {
            wishes.set(i, arbiters.narrow(wishes.get(2 * i), wishes.get(2 * i + 1)));
        }
        wishes.resize(count);
        match(wishes, matches);
    }
}
