package dev.heddle.value;

/** The ticks in which a run measures: {@code start} to {@code end - 1}. */
public record MeasurementWindow(long start, long end) {
    /** The end of a window that stays open until the last packet of a trace has arrived. */
    public static final long OPEN = Long.MAX_VALUE / 8;

    public boolean contains(long time) {
        return time >= start && time < end;
    }

    public boolean isOpen() {
        return end == OPEN;
    }

    public long middle() {
        return start + (end - start) / 2;
    }

    /** In which of so many equal parts a time within the window lies. */
    public int slice(long time, int slices) {
        return (int) ((time - start) * slices / (end - start));
    }
}
