package dev.heddle.throttle;

import java.util.HashMap;
import java.util.Map;

/** Where one lane of one endpoint stands in the table of {@link CongestionControl}, and when it may next send to each destination. */
public final class CongestionIndices {
    private static final int ALL_DESTINATIONS = -1;

    private final CongestionControl control;
    private final long timerPicos;

    /** Only of those that have been notified, or that the least index slows. */
    private final Map<Integer, Index> byDestination = new HashMap<>();

    private static final class Index {
        int value;

        /** How often the timer had run out when the value was last set. */
        long expiries;

        long nextStart;
    }

    /** The timer is that of {@link CongestionControl#cctiTimer}. */
    public CongestionIndices(CongestionControl control, int timer) {
        timerPicos = timer * CongestionControl.TIMER_UNIT_PICOS;
        this.control = control;
    }

    private int key(int destination) {
        return control.control() == CongestionControl.Scope.LEVEL ? ALL_DESTINATIONS : destination;
    }

    private Index at(int destination, long now) {
        Index index = byDestination.computeIfAbsent(key(destination), first -> new Index());
        long expiries = timerPicos == 0 ? 0 : now / timerPicos;
        index.value = (int) Math.max(control.cctiMin(), index.value - (expiries - index.expiries));
        index.expiries = expiries;
        return index;
    }

    /** A notification has come from a destination. */
    public void notified(int destination, long now) {
        Index index = at(destination, now);
        index.value = Math.min(control.cct().size() - 1, index.value + control.cctiIncrease());
    }

    public long nextStart(int destination) {
        Index index = byDestination.get(key(destination));
        return index == null ? 0 : index.nextStart;
    }

    /** A packet starts, which takes so many ticks on the link. */
    public void start(int destination, double packetTime, long now) {
        boolean slowedAnyway = control.cct().get(control.cctiMin()).multiplier() > 0;
        if (slowedAnyway || byDestination.containsKey(key(destination))) {
            Index index = at(destination, now);
            index.nextStart = now
                    + Math.round(
                            packetTime * (1 + control.cct().get(index.value).packetTimes()));
            if (!slowedAnyway && index.value == control.cctiMin()) {
                byDestination.remove(key(destination));
            }
        }
    }
}
