package dev.heddle.engine.flit;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.value.Quantity;

/** iSLIP (McKeown, 1999): outputs grant, inputs accept, and pointers move only on a match of the first iteration. */
final class Islip extends Allocator {
    private static final Parameter<Integer> ITERATIONS = Parameter.of(
            "iterations", Amounts.count(1, 16), Quantity.of(1), "Rounds of matching what is still unmatched.");

    static final Entry<Factory> ENTRY = Entry.of(
            "islip",
            "Each output grants an input in turn, then each input accepts an output in turn. It ignores ranks.",
            arguments -> (inputs, outputs, rankAtOutputs) -> new Islip(inputs, outputs, arguments.get(ITERATIONS)),
            ITERATIONS);

    private final int iterations;
    private final boolean[] inputMatched;
    private final boolean[] outputMatched;

    private Islip(int inputs, int outputs, int iterations) {
        super(inputs, outputs);
        this.iterations = iterations;
        inputMatched = new boolean[iterations > 1 ? inputs : 0];
        outputMatched = new boolean[iterations > 1 ? outputs : 0];
    }

    @Override
    int match() {
        for (int request = 0; request < requests; request++) {
            shortlist[request] = request;
        }
        int matches = iterate(requests, 0);
        movePointers(matches);
        for (int i = 1; i < iterations; i++) {
            matches = iterate(shortlistUnmatched(matches), matches);
        }
        return matches;
    }

    private int iterate(int shortlisted, int earlierMatches) {
        int granted = grant(shortlisted);
        for (int i = 0; i < granted; i++) {
            int request = shortlist[i];
            atOutputs.reset(output[request]);
            key[request] =
                    atInputs.distance(input[request], output[request]) << (RANK_BITS + TURN_BITS) | precedence[request];
            atInputs.offer(input[request], key[request]);
        }
        int matches = keepLeaders(atInputs, input, granted, winners, earlierMatches);
        for (int i = earlierMatches; i < matches; i++) {
            atInputs.reset(matchedInput(i));
        }
        return matches;
    }

    private int grant(int shortlisted) {
        for (int i = 0; i < shortlisted; i++) {
            int request = shortlist[i];
            key[request] = atOutputs.distance(output[request], input[request]);
            atOutputs.offer(output[request], key[request]);
        }
        return keepLeaders(atOutputs, output, shortlisted, shortlist, 0);
    }

    private int shortlistUnmatched(int matches) {
        mark(matches, true);
        int shortlisted = 0;
        for (int request = 0; request < requests; request++) {
            if (!inputMatched[input[request]] && !outputMatched[output[request]]) {
                shortlist[shortlisted++] = request;
            }
        }
        mark(matches, false);
        return shortlisted;
    }

    private void mark(int matches, boolean matched) {
        for (int i = 0; i < matches; i++) {
            inputMatched[matchedInput(i)] = matched;
            outputMatched[matchedOutput(i)] = matched;
        }
    }
}
