package dev.heddle.throttle;

/**
 * What each link tells the packets that cross it: how long its recent packets had queued on their way to its far end. All
 * flows on a link read the same figure, so one that enters near a bottleneck learns of the queue that the others stand in.
 * A port's figure belongs to the thread that runs that port.
 */
public final class QueueingTelemetry {
    /** The mean follows about so many packets. */
    private static final int PACKETS = Integer.getInteger("tp", 16);

    private final float[] means;

    public QueueingTelemetry(int ports) {
        means = new float[ports];
    }

    /** Counts a packet that has queued for so many ticks since it entered the fabric, and returns the new mean. */
    public long report(int port, long queueing) {
        means[port] += ((float) queueing - means[port]) / PACKETS;
        return (long) means[port];
    }
}
