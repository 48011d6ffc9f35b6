package dev.heddle.routing;

import dev.heddle.topology.Network;

/**
 * What an analysis must tell packets apart by, beside their input port, to meet all that a routing can do.
 *
 * @param channels one bit for each channel that stands for those above it
 */
public record RoutingInputs(Network network, boolean source, long channels) {}
