package dev.heddle.infiniband.qos;

/**
 * What one lane asks of a port. Sizes are in bytes on the wire.
 *
 * @param largest its largest packet; 0 for a lane that counts as idle
 * @param rate guaranteed, in bytes per picosecond
 * @param flows how many guarantees make up that rate
 * @param maxWait at this port, in picoseconds; infinite without a deadline
 */
public record LaneDemand(TrafficClass trafficClass, int smallest, int largest, double rate, int flows, double maxWait) {
    public boolean isIdle() {
        return largest == 0;
    }

    boolean hasDeadline() {
        return Double.isFinite(maxWait);
    }

    public boolean isGuaranteed() {
        return rate > 0 || hasDeadline();
    }

    public LaneDemand withMaxWait(double other) {
        return new LaneDemand(trafficClass, smallest, largest, rate, flows, other);
    }

    public LaneDemand plus(double reserved) {
        return reserved == 0
                ? this
                : new LaneDemand(trafficClass, smallest, largest, rate + reserved, flows + 1, maxWait);
    }
}
