package dev.heddle.layout.floor;

import dev.heddle.topology.Network;
import java.util.function.IntToDoubleFunction;

/**
 * A fabric on a floor.
 *
 * @param linkRate by port, the rate by which its cable is chosen, in bytes per picosecond
 */
public record CabledFabric(String name, Network network, IntToDoubleFunction linkRate) {}
