package dev.heddle.workload.job;

/**
 * Data that one rank has for another. If it must cross the fabric, each attempt at that is a {@link Message}.
 *
 * @param source the endpoint by which it leaves the host of rank {@code from}
 * @param destination the endpoint by which it reaches the host of rank {@code to}
 */
public record Transfer(int from, int to, int source, int destination, long size) {}
