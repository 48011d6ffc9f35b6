package dev.heddle.engine.flit;

/** Behind a fast crossbar, flits and credits queue for their link, which takes one flit and one step's credits per cycle. */
final class LinkQueues {
    private final long[] lastFlit;
    private final long[] lastCredit;
    private final long[] lastCreditStep;

    LinkQueues(int ports) {
        lastFlit = new long[ports];
        lastCredit = new long[ports];
        lastCreditStep = new long[ports];
    }

    long flitLeaves(int port, long ready) {
        lastFlit[port] = Math.max(ready, lastFlit[port] + 1);
        return lastFlit[port];
    }

    long creditLeaves(int port, Pipeline pipeline) {
        if (lastCreditStep[port] != pipeline.step) {
            lastCreditStep[port] = pipeline.step;
            lastCredit[port] = Math.max(pipeline.creditLeaves, lastCredit[port] + 1);
        }
        return lastCredit[port];
    }
}
