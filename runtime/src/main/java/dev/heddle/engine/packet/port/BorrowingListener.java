package dev.heddle.engine.packet.port;

/** Hears of single events of borrowing, for whoever needs more than the metrics. Lanes are given by index. */
public interface BorrowingListener {
    default void borrowed(long now, int port, int lane, int shared) {}

    default void released(long now, int port, int lane, int shared) {}

    default void thresholdChanged(long now, int port, int lane, int threshold) {}
}
