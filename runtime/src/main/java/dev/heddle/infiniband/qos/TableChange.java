package dev.heddle.infiniband.qos;

/**
 * New tables for a port, when a reservation begins or ends.
 *
 * @param admittedLane the lane of a reservation that begins, whose threshold starts anew; else -1
 */
public record TableChange(long time, int port, ArbitrationTables tables, int admittedLane) {}
