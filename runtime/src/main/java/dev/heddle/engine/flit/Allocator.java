package dev.heddle.engine.flit;

/**
 * Matches inputs with outputs in two rounds of arbitration. One allocator serves many switches, since no two share an
 * input or an output. The cost is linear in the requests, whatever the radix.
 */
public abstract class Allocator {
    @FunctionalInterface
    public interface Factory {
        /** With {@code rankAtOutputs}, outputs may heed the rank of a request, and not only inputs. */
        Allocator create(int inputs, int outputs, boolean rankAtOutputs);
    }

    final Arbiters arbiters;

    Allocator(Arbiters arbiters) {
        this.arbiters = arbiters;
    }

    /** Adds the {@link Request}s that win to the matches, whose earlier items it does not read. It may use up the requests. */
    abstract void match(Batch requests, Batch matches);

    /**
     * The same for <em>wishes</em>, of two items each: a request, and a choice in which bit i asks for the output i
     * further on. No choice is empty, an input's wishes stand together, and choices that overlap start at one output.
     */
    abstract void matchAny(Batch wishes, Batch matches);
}
