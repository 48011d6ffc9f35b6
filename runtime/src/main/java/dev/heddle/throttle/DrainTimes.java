package dev.heddle.throttle;

/**
 * For each of some ports, the longest drain time that it has lately been told of. A source's <em>drain time</em> is how
 * long its data takes to leave its switch's buffer. A port's figure belongs to the thread that runs that port.
 */
public final class DrainTimes {
    /** A figure fades to nothing in so many times its own length, within which its source has sent again if it is still slow. */
    private static final double FADING = 1.5;

    private final long[] fadedAt;

    public DrainTimes(int ports) {
        fadedAt = new long[ports];
    }

    /** In ticks. */
    public long at(int port, long now) {
        return (long) ((double) Math.max(0, fadedAt[port] - now) / FADING);
    }

    /** Returns the port's new figure. */
    public long report(int port, long drainTime, long now) {
        fadedAt[port] = Math.max(fadedAt[port], now + (long) (FADING * (double) drainTime));
        return at(port, now);
    }
}
