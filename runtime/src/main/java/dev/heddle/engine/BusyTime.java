package dev.heddle.engine;

import java.util.HashMap;
import java.util.Map;

/** Turns what a port has sent into the time that its link was busy, when faults change the link's rate. */
public final class BusyTime {
    /** Only of the ports whose rate has changed. */
    private final Map<Integer, RateChange> lastChange = new HashMap<>();

    private record RateChange(double sentBefore, double busyBefore, double share) {}

    /** What has been sent counts in the ticks that it takes at the full rate. */
    public void changeRate(int port, double sent, double share) {
        lastChange.put(port, new RateChange(sent, ticks(port, sent), share));
    }

    public double ticks(int port, double sent) {
        RateChange change = lastChange.get(port);
        return change == null ? sent : change.busyBefore() + (sent - change.sentBefore()) / change.share();
    }
}
