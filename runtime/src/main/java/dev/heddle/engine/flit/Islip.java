package dev.heddle.engine.flit;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.value.Quantity;
import java.util.BitSet;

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

    // Used only if there are further iterations.
    private final Matches requests = new Matches();
    private final BitSet matchedInputs = new BitSet();
    private final BitSet matchedOutputs = new BitSet();

    private Islip(int inputs, int outputs, int iterations) {
        super(new Arbiters(inputs, false), new Arbiters(outputs, false));
        this.iterations = iterations;
    }

    @Override
    void request(int input, int output, int tag) {
        atOutputs.offer(output, input, tag);
        if (iterations > 1) {
            requests.reserve(1);
            requests.add(input, output, tag);
        }
    }

    @Override
    Matches allocate() {
        matches.clear();
        grantAndAccept();
        movePointers();
        for (int i = 1; i < iterations; i++) {
            repeatUnmatchedRequests();
            grantAndAccept();
        }
        requests.clear();
        return matches;
    }

    private void grantAndAccept() {
        atOutputs.offerChoicesTo(atInputs);
        atInputs.listChoices(matches, true);
    }

    private void repeatUnmatchedRequests() {
        matchedInputs.clear();
        matchedOutputs.clear();
        for (int i = 0; i < matches.size(); i++) {
            matchedInputs.set(matches.input(i));
            matchedOutputs.set(matches.output(i));
        }
        for (int i = 0; i < requests.size(); i++) {
            if (!matchedInputs.get(requests.input(i)) && !matchedOutputs.get(requests.output(i))) {
                atOutputs.offer(requests.output(i), requests.input(i), requests.tag(i));
            }
        }
    }
}
