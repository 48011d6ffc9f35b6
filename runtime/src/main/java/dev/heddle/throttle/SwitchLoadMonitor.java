package dev.heddle.throttle;

/** What one switch reads from its live links to other switches: how full they are, and how evenly they are used. */
public final class SwitchLoadMonitor {
    /** With so many packets on the busiest port, chance alone gives a spread of about a quarter. */
    private static final int PACKETS_PER_SAMPLE = 64;

    private static final double UNIFORM_SPREAD = 0.5;

    private final int[] ports;
    private final PortCounters portCounters;
    private final long[] before;
    private boolean uniform = true;

    public SwitchLoadMonitor(int[] ports, PortCounters portCounters) {
        this.ports = ports;
        this.portCounters = portCounters;
        before = new long[ports.length];
    }

    /** Guesses the pattern from the most and the fewest flits that a link forwarded in the last full sample. */
    public boolean isUniform(int packetFlits) {
        long most = 0;
        long fewest = Long.MAX_VALUE;
        for (int i = 0; i < ports.length; i++) {
            if (portCounters.isUp(ports[i])) {
                long flits = portCounters.forwarded(ports[i]) - before[i];
                most = Math.max(most, flits);
                fewest = Math.min(fewest, flits);
            }
        }
        if (most >= (long) PACKETS_PER_SAMPLE * packetFlits) {
            uniform = (double) (most - fewest) <= UNIFORM_SPREAD * (double) most;
            for (int i = 0; i < ports.length; i++) {
                before[i] = portCounters.forwarded(ports[i]);
            }
        }
        return uniform;
    }

    public double congestion(int lane) {
        double sum = 0;
        int live = 0;
        for (int port : ports) {
            if (portCounters.isUp(port)) {
                sum += portCounters.occupancy(port, lane);
                live++;
            }
        }
        return sum / Math.max(1, live);
    }
}
