package dev.heddle.layout.floor;

import java.util.OptionalInt;

/**
 * A rack before anything is put into it.
 *
 * @param name a numbered rack's is its number
 * @param pool racks of one pool may hold the same devices
 * @param declared the index of its declaration; empty for a numbered rack
 */
public record RackSite(String name, FloorPosition position, Footprint capacity, int pool, OptionalInt declared) {}
