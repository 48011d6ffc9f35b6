package dev.heddle.engine.flit;

import dev.heddle.catalog.Entry;

/** Each input picks one of its requests, then each output one of the inputs (Dally and Towles, 2004, section 19.3). */
final class SeparableInputFirst extends Allocator {
    static final Entry<Factory> ENTRY = Entry.of(
            "separable_input_first",
            "Each input picks a request in turn, then each output picks an input in turn. It heeds ranks.",
            arguments -> SeparableInputFirst::new);

    private final int outputRankMask;

    private SeparableInputFirst(int inputs, int outputs, boolean rankAtOutputs) {
        super(inputs, outputs);
        outputRankMask = rankAtOutputs ? -1 : 0;
    }

    @Override
    int match() {
        int picked = pickAtInputs();
        for (int i = 0; i < picked; i++) {
            int request = shortlist[i];
            atInputs.reset(input[request]);
            key[request] = (rank(request) & outputRankMask) << Arbiters.DISTANCE_BITS
                    | atOutputs.distance(output[request], input[request]);
            atOutputs.offer(output[request], key[request]);
        }
        int matches = keepLeaders(atOutputs, output, picked, winners, 0);
        for (int i = 0; i < matches; i++) {
            atOutputs.reset(matchedOutput(i));
        }
        movePointers(matches);
        return matches;
    }

    private int pickAtInputs() {
        for (int request = 0; request < requests; request++) {
            int place = rank(request) << Arbiters.DISTANCE_BITS | atInputs.distance(input[request], output[request]);
            key[request] = place << TURN_BITS | (precedence[request] & ((1 << TURN_BITS) - 1));
            atInputs.offer(input[request], key[request]);
            shortlist[request] = request;
        }
        return keepLeaders(atInputs, input, requests, shortlist, 0);
    }

    private int rank(int request) {
        return precedence[request] >> TURN_BITS;
    }
}
