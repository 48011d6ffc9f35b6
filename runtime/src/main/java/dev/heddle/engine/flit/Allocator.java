package dev.heddle.engine.flit;

/**
 * Matches inputs with outputs in two rounds of arbitration. One allocator serves all switches, since no two share an
 * input or an output. The cost is linear in the requests, whatever the radix.
 */
public abstract class Allocator {
    final Arbiters atInputs;
    final Arbiters atOutputs;
    final Matches matches = new Matches();

    @FunctionalInterface
    public interface Factory {
        /** With {@code rankAtOutputs}, outputs may heed the rank of a request, and not only inputs. */
        Allocator create(int inputs, int outputs, boolean rankAtOutputs);
    }

    Allocator(Arbiters atInputs, Arbiters atOutputs) {
        this.atInputs = atInputs;
        this.atOutputs = atOutputs;
    }

    /** Of several requests between the same two ends, the one with the least {@link Arbiters#tag} counts. */
    abstract void request(int input, int output, int tag);

    /** Decides and forgets the requests. The result is valid until the next call. */
    abstract Matches allocate();

    final void movePointers() {
        for (int i = 0; i < matches.size(); i++) {
            atInputs.movePast(matches.input(i), matches.output(i));
            atOutputs.movePast(matches.output(i), matches.input(i));
        }
    }
}
