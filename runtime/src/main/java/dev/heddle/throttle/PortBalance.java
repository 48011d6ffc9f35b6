package dev.heddle.throttle;

/** What one switch reads from its live links to other switches: how full they are, and how evenly they are used. */
final class PortBalance {
    /** With so many packets on the busiest port, chance alone gives a spread of about a quarter. */
    private static final int PACKETS_PER_SAMPLE = 64;

    private static final double UNIFORM_SPREAD = 0.5;

    private final int[] ports;
    private final Sensors sensors;
    private final long[] before;
    private boolean uniform = true;

    PortBalance(int[] ports, Sensors sensors) {
        this.ports = ports;
        this.sensors = sensors;
        before = new long[ports.length];
    }

    /** Guesses the pattern from the most and the fewest flits that a link forwarded in the last full sample. */
    boolean isUniform(int packetFlits) {
        long most = 0;
        long fewest = Long.MAX_VALUE;
        for (int i = 0; i < ports.length; i++) {
            if (sensors.isUp(ports[i])) {
                long flits = sensors.forwarded(ports[i]) - before[i];
                most = Math.max(most, flits);
                fewest = Math.min(fewest, flits);
            }
        }
        if (most >= (long) PACKETS_PER_SAMPLE * packetFlits) {
            uniform = (double) (most - fewest) <= UNIFORM_SPREAD * (double) most;
            for (int i = 0; i < ports.length; i++) {
                before[i] = sensors.forwarded(ports[i]);
            }
        }
        return uniform;
    }

    double congestion(int lane) {
        double sum = 0;
        int live = 0;
        for (int port : ports) {
            if (sensors.isUp(port)) {
                sum += sensors.occupancy(port, lane);
                live++;
            }
        }
        return sum / Math.max(1, live);
    }
}
