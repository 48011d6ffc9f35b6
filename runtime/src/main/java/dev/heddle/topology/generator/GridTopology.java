package dev.heddle.topology.generator;

import dev.heddle.topology.Topology;

/** A topology whose switches are the points of a lattice, and whose links each run along one dimension. */
public interface GridTopology extends Topology {
    LatticeCoordinates lattice();
}
