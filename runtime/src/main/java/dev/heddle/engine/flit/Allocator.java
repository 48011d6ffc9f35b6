package dev.heddle.engine.flit;

import java.util.Arrays;

/**
 * Matches inputs with outputs in two rounds of arbitration. One allocator serves all switches, since no two share an
 * input or an output. The cost is linear in the requests, whatever the radix.
 */
public abstract class Allocator {

    static final int TURN_BITS = 6;
    static final int RANK_BITS = 2;

    final Arbiters atInputs;
    final Arbiters atOutputs;

    int requests;
    int[] input = new int[64];
    int[] output = new int[64];
    int[] precedence = new int[64];
    int[] label = new int[64];

    /** Scratch: each request's key in the current round, and lists of request numbers. */
    int[] key = new int[64];

    int[] shortlist = new int[64];
    int[] winners = new int[64];

    @FunctionalInterface
    public interface Factory {
        /** With {@code rankAtOutputs}, outputs heed the rank of a request, and not only inputs. */
        Allocator create(int inputs, int outputs, boolean rankAtOutputs);
    }

    Allocator(int inputs, int outputs) {
        atInputs = new Arbiters(inputs);
        atOutputs = new Arbiters(outputs);
    }

    /**
     * @param rank lower goes first, where the allocator heeds it
     * @param turn orders requests of equal rank between the same two ends, lower first; no two of them are equal
     */
    final void request(int from, int to, int rank, int turn, int requestLabel) {
        if (requests == input.length) {
            grow();
        }
        input[requests] = from;
        output[requests] = to;
        precedence[requests] = rank << TURN_BITS | turn;
        label[requests++] = requestLabel;
    }

    private void grow() {
        input = Arrays.copyOf(input, 2 * requests);
        output = Arrays.copyOf(output, 2 * requests);
        precedence = Arrays.copyOf(precedence, 2 * requests);
        label = Arrays.copyOf(label, 2 * requests);
        key = new int[2 * requests];
        shortlist = new int[2 * requests];
        winners = new int[2 * requests];
    }

    /** Decides and forgets the requests. Returns the number of matches, which are valid until the next request. */
    final int allocate() {
        int matches = match();
        requests = 0;
        return matches;
    }

    /** Fills {@link #winners}, and leaves every arbiter reset. */
    abstract int match();

    /** Lists, from {@code into[at]} on, those shortlisted requests that lead at their arbiter. Returns the new end. */
    final int keepLeaders(Arbiters arbiters, int[] arbiterOf, int shortlisted, int[] into, int at) {
        int end = at;
        for (int i = 0; i < shortlisted; i++) {
            int request = shortlist[i];
            into[end] = request;
            end += arbiters.leads(arbiterOf[request], key[request]);
        }
        return end;
    }

    final void movePointers(int matches) {
        for (int i = 0; i < matches; i++) {
            atInputs.movePast(matchedInput(i), matchedOutput(i));
            atOutputs.movePast(matchedOutput(i), matchedInput(i));
        }
    }

    final int matchedInput(int match) {
        return input[winners[match]];
    }

    final int matchedOutput(int match) {
        return output[winners[match]];
    }

    final int matchedLabel(int match) {
        return label[winners[match]];
    }
}
