package dev.heddle.value;

/**
 * The ticks in which a run measures: {@code start} to {@code end - 1}. A run may bring the bounds of its own
 * {@link #copy} forward, while they lie in its future and no engine is at work.
 */
public final class MeasurementWindow {
    /** The end of a window that stays open until the last packet of a trace has arrived. */
    public static final long OPEN = Long.MAX_VALUE / 8;

    private final long plannedLength;
    private long start;
    private long end;

    public MeasurementWindow(long start, long end) {
        this.start = start;
        this.end = end;
        plannedLength = end - start;
    }

    public MeasurementWindow copy() {
        return new MeasurementWindow(start, end);
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    /** It keeps its length. */
    public void startBy(long time) {
        start = Math.min(start, time);
        end = start + plannedLength;
    }

    public void endBy(long time) {
        end = Math.min(end, time);
    }

    public boolean isCutShort() {
        return end - start < plannedLength;
    }

    public boolean contains(long time) {
        return time >= start && time < end;
    }

    public boolean isOpen() {
        return end == OPEN;
    }

    public long middle() {
        return start + (end - start) / 2;
    }

    /** In which of so many equal parts of the planned length a time within the window lies. */
    public int slice(long time, int slices) {
        return (int) ((time - start) * slices / plannedLength);
    }
}
