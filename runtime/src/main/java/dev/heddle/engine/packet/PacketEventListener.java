package dev.heddle.engine.packet;

/** Hears of single events, for whoever needs more than the metrics. Lanes are given by index. */
interface PacketEventListener {
    default void borrowed(long now, int port, int lane, int shared) {}

    default void released(long now, int port, int lane, int shared) {}

    default void thresholdChanged(long now, int port, int lane, int threshold) {}

    default void delivered(long now, Packet packet) {}
}
