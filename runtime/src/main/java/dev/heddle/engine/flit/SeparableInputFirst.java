package dev.heddle.engine.flit;

import dev.heddle.catalog.Entry;

/** Each input picks one of its requests, then each output one of the inputs (Dally and Towles, 2004, section 19.3). */
final class SeparableInputFirst extends Allocator {
    static final Entry<Factory> ENTRY = Entry.of(
            "separable_input_first",
            "Each input picks a request in turn, then each output picks an input in turn. It heeds ranks.",
            arguments -> SeparableInputFirst::new);

    private SeparableInputFirst(int inputs, int outputs, boolean rankAtOutputs) {
        super(new Arbiters(inputs, true), new Arbiters(outputs, rankAtOutputs));
    }

    @Override
    void request(int input, int output, int tag) {
        atInputs.offer(input, output, tag);
    }

    @Override
    Matches allocate() {
        matches.clear();
        atInputs.offerChoicesTo(atOutputs);
        atOutputs.listChoices(matches, false);
        movePointers();
        return matches;
    }
}
