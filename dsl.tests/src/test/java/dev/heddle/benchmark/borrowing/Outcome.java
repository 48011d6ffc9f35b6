package dev.heddle.benchmark.borrowing;

/**
 * What one threshold gives on one sample of the traffic.
 *
 * @param blocking a share of the borrowing lane's packets
 * @param borrows per millisecond
 * @param lanesBorrowed the mean number on loan
 */
record Outcome(double blocking, double borrows, double lanesBorrowed) {}
