package dev.heddle.engine.flit;

/**
 * Two banks of round-robin arbiters: each of the first chooses among its requests, and each of the second among those
 * that have chosen it.
 *
 * <p>An idle arbiter is its pointer. One that has offers is the best of them: a {@link Request} with the pointer for an
 * input, and the contender's distance from the pointer for an output. That is negative, and less the better the offer.
 * Keeping the least needs no branch and no order among the offers, so many switches are served in one pass.
 */
final class Arbiters {
    private final boolean inputsFirst;
    private final long[] first;
    private final long[] second;
    private final long heededFirst;
    private final long heededSecond;

    /** The arbiters of one bank that have offers, each once; one spare place takes the write of a repeat. */
    private final int[] busy;

    /** Each bank heeds {@link Request#TAG} or {@link Request#RANK_AND_TAG}, the second no more than the first. */
    Arbiters(int inputs, int outputs, boolean inputsFirst, long heededFirst, long heededSecond) {
        this.inputsFirst = inputsFirst;
        this.heededFirst = heededFirst;
        this.heededSecond = heededSecond;
        first = new long[inputsFirst ? inputs : outputs];
        second = new long[inputsFirst ? outputs : inputs];
        busy = new int[first.length + 1];
    }

    /** Adds to the matches. The pointers of both ends of each move past it, if so asked. */
    void match(Batch requests, Batch matches, boolean movePointers) {
        listMatches(passChoicesOn(offer(requests)), matches, movePointers);
    }

    /** Returns how many arbiters are busy. */
    private int offer(Batch requests) {
        int count = 0;
        for (int i = 0, end = requests.size(); i < end; i++) {
            long request = requests.get(i);
            int arbiter = inputsFirst ? Request.input(request) : Request.output(request);
            int contender = inputsFirst ? Request.output(request) : Request.input(request);
            long word = first[arbiter];
            first[arbiter] = better(word, contender, request & heededFirst);
            busy[count] = arbiter;
            count += idle(word);
        }
        return count;
    }

    private int passChoicesOn(int choosers) {
        int count = 0;
        for (int i = 0; i < choosers; i++) {
            int chooser = busy[i];
            long choice = first[chooser];
            first[chooser] = choice & Request.ID_MASK;
            int arbiter = chosen(choice);
            long word = second[arbiter];
            second[arbiter] = better(word, chooser, choice & heededSecond);
            busy[count] = arbiter;
            count += idle(word);
        }
        return count;
    }

    private void listMatches(int count, Batch matches, boolean movePointers) {
        int before = matches.size();
        matches.reserve(before + count);
        matches.resize(before + count);
        for (int i = 0; i < count; i++) {
            int arbiter = busy[i];
            long choice = second[arbiter];
            int winner = chosen(choice);
            if (movePointers) {
                movePointers(winner, arbiter);
            } else {
                second[arbiter] = choice & Request.ID_MASK;
            }
            matches.set(
                    before + i,
                    Request.between(
                            inputsFirst ? winner : arbiter, inputsFirst ? arbiter : winner, choice & Request.TAG));
        }
    }

    private void movePointers(int ofFirst, int ofSecond) {
        first[ofFirst] = (ofSecond + 1L) & Request.ID_MASK;
        second[ofSecond] = (ofFirst + 1L) & Request.ID_MASK;
    }

    /** Moves the pointers for a match that needed no arbitration. */
    void movePast(int input, int output) {
        movePointers(inputsFirst ? input : output, inputsFirst ? output : input);
    }

    /** Narrows a wish (see {@link Allocator#matchAny}) to the request that is next in its input's turn. */
    long narrow(long wish, long choice) {
        int pointer = (int) (inputsFirst ? first : second)[Request.input(wish)];
        int from = Math.min(Math.max(pointer - Request.output(wish), 0), Long.SIZE);
        return Request.shifted(
                wish, (from + Long.numberOfTrailingZeros(Long.rotateRight(choice, from))) & (Long.SIZE - 1));
    }

    private static long better(long word, int contender, long heeded) {
        long offer = Request.between((int) word & Request.ID_MASK, (contender - (int) word) & Request.ID_MASK, heeded);
        long excess = word - offer;
        return offer + (excess & (excess >> 63));
    }

    /** 1 or 0, to count with. */
    private static int idle(long word) {
        return (int) (word >> 63) + 1;
    }

    private static int chosen(long word) {
        return (int) (word + (word >>> Request.OUTPUT_SHIFT)) & Request.ID_MASK;
    }
}
