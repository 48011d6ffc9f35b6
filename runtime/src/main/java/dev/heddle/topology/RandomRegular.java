package dev.heddle.topology;

import dev.heddle.catalog.Entry;
import dev.heddle.rule.Site;
import java.util.Optional;

/** A random connected graph of one degree, without loops or repeated links. */
record RandomRegular(Symmetric plain) implements RegularGraph {
    static final Entry<Topology> ENTRY = Entry.of(
            "random_regular(switches = 64, degree = 6)",
            "A random connected graph with the same number of links on every switch.",
            arguments -> new RandomRegular(new Symmetric(
                    arguments.get(Symmetric.SWITCHES),
                    arguments.get(Symmetric.DEGREE),
                    1,
                    0,
                    0,
                    arguments.get(Symmetric.SEED),
                    arguments.get(Lattice.HOSTS),
                    Optional.empty())),
            Symmetric.SWITCHES,
            Symmetric.DEGREE,
            Symmetric.SEED,
            Lattice.HOSTS);

    @Override
    public double switchPorts() {
        return plain.switchPorts();
    }

    @Override
    public Network build(Site site) {
        return plain.build(site);
    }
}
