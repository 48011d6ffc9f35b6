package dev.heddle.engine.flit.state;

import dev.heddle.topology.Network;
import java.util.Arrays;

/**
 * Flits and credits queue for their link where they can come faster than it takes them: behind a fast crossbar, on a narrow or degraded link, or behind a control packet. A link takes one step's credits per cycle.
 */
public final class LinkQueues {
    /** By port: the cycles that its link takes per flit, and when it is next free for data and for a control packet. */
    private final double[] gap;

    private final double[] free;
    private final double[] freeForControl;

    private final long[] lastCredit;
    private final long[] lastCreditStep;

    private final Network network;

    LinkQueues(Network network) {
        this.network = network;
        int ports = network.ports();
        gap = new double[ports];
        free = new double[ports];
        freeForControl = new double[ports];

        lastCredit = new long[ports];
        lastCreditStep = new long[ports];
        Arrays.fill(gap, 1);
    }

    /** Of the rate that its width gives it. A narrow link needs this once before it carries anything. */
    public void setShare(int port, double share) {
        gap[port] = 1 / (share * network.width(port));
    }

    public boolean isDegraded(int port) {
        return gap[port] > 1;
    }

    /** The first cycle in which a flit need not wait for what the link has been given so far. */
    public long freeFrom(int port) {
        return (long) Math.ceil(free[port]);
    }

    /** If not, a flit may bypass the queue: it leaves when it is ready, and the link is free again before the next can be. */
    public boolean delays(int port, long ready) {
        return isDegraded(port) || free[port] > (double) ready;
    }

    /** When the last part of the flit is on a narrow link. */
    public long flitLeaves(int port, long ready) {
        double leaves = Math.max((double) ready, free[port]);
        free[port] = leaves + gap[port];
        return (long) (leaves + (1 / network.width(port) - 1));
    }

    /** It waits for no data, and delays what follows by its one flit. */
    public long controlLeaves(int port, long ready) {
        double leaves = Math.max((double) ready, freeForControl[port]);
        freeForControl[port] = leaves + gap[port];
        free[port] = Math.max(free[port], leaves) + gap[port];
        return (long) leaves;
    }

    public long creditLeaves(int port, PipelineTiming pipeline) {
        if (lastCreditStep[port] != pipeline.step) {
            lastCreditStep[port] = pipeline.step;
            lastCredit[port] = Math.max(pipeline.creditLeaves, lastCredit[port] + 1);
        }
        return lastCredit[port];
    }
}
