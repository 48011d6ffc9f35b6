package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.Optional;

/** A random connected graph of one degree, without loops or repeated links. */
record RandomRegularGraph(SymmetricGraph plain) implements RegularTopology {
    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "random_regular(switches = 64, degree = 6)",
            "A random connected graph with the same number of links on every switch.",
            arguments -> new RandomRegularGraph(new SymmetricGraph(
                    arguments.get(SymmetricGraph.SWITCHES),
                    arguments.get(SymmetricGraph.DEGREE),
                    1,
                    0,
                    0,
                    arguments.get(SymmetricGraph.SEED),
                    arguments.get(LatticeCoordinates.HOSTS),
                    Optional.empty())),
            SymmetricGraph.SWITCHES,
            SymmetricGraph.DEGREE,
            SymmetricGraph.SEED,
            LatticeCoordinates.HOSTS);

    @Override
    public double switchPorts() {
        return plain.switchPorts();
    }

    @Override
    public Network build(ProblemSite site) {
        return plain.build(site);
    }

    @Override
    public Optional<Network> outline(ProblemSite site) {
        return plain.outline(site);
    }
}
