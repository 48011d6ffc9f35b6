package dev.heddle.topology.generator;

import dev.heddle.topology.Topology;
import java.util.OptionalInt;

/** A topology of equal groups of consecutive hosts, with few links between any two groups. */
public interface GroupedTopology extends Topology {
    int groups();

    int hostsPerGroup();

    @Override
    default OptionalInt naturalRacks() {
        return OptionalInt.of(groups());
    }
}
