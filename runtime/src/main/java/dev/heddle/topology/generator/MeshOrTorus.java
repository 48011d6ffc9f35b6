package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import java.util.Collections;
import java.util.List;

/** A mesh or torus. Local port 2d leads up dimension d and 2d + 1 down; the hosts follow. */
public record MeshOrTorus(LatticeCoordinates lattice, boolean wraps, int hostsPerSwitch) implements Topology {
    private static final Parameter<Integer> DIMENSIONS = Parameter.required(
            "dimensions", QuantityTypes.count(1, LatticeCoordinates.MAX_DIMENSIONS), "Links per switch.");

    static final CatalogEntry<Topology> MESH = CatalogEntry.<Topology>of(
                    "mesh(8, 8)",
                    "A grid with any radix per dimension. Dimension 0 is the lowest digit of a switch's number.",
                    arguments -> of(arguments.get(LatticeCoordinates.RADICES), false, arguments),
                    LatticeCoordinates.RADICES,
                    LatticeCoordinates.HOSTS)
            .withVariadicFirst();
    static final CatalogEntry<Topology> TORUS = CatalogEntry.<Topology>of(
                    "torus(16, 16)",
                    "A mesh whose rows close into rings. A ring of two has two parallel links.",
                    arguments -> of(arguments.get(LatticeCoordinates.RADICES), true, arguments),
                    LatticeCoordinates.RADICES,
                    LatticeCoordinates.HOSTS)
            .withVariadicFirst();
    static final CatalogEntry<Topology> HYPERCUBE = CatalogEntry.of(
            "hypercube(6)",
            "A mesh of radix 2 in every dimension.",
            arguments -> of(Collections.nCopies(arguments.get(DIMENSIONS), 2), false, arguments),
            DIMENSIONS,
            LatticeCoordinates.HOSTS);

    private static MeshOrTorus of(List<Integer> radices, boolean wraps, Settings arguments) {
        return new MeshOrTorus(new LatticeCoordinates(radices), wraps, arguments.get(LatticeCoordinates.HOSTS));
    }

    public static int port(int dimension, boolean upwards) {
        return 2 * dimension + (upwards ? 0 : 1);
    }

    @Override
    public double switchPorts() {
        return lattice.size() * (2 * lattice.dimensions() + hostsPerSwitch);
    }

    @Override
    public Network build(ProblemSite site) {
        int linkPorts = 2 * lattice.dimensions();
        Network.checkSize(lattice.size(), lattice.size() * hostsPerSwitch, linkPorts + hostsPerSwitch, site);
        int switches = (int) lattice.size();
        Network.Builder builder =
                new Network.Builder(switches, switches * hostsPerSwitch, s -> linkPorts + hostsPerSwitch);
        for (int d = 0; d < lattice.dimensions(); d++) {
            int stride = lattice.stride(d);
            int radix = lattice.radix(d);
            for (int s = 0; s < switches; s++) {
                boolean atEdge = s / stride % radix == radix - 1;
                if (wraps || !atEdge) {
                    int next = atEdge ? s - (radix - 1) * stride : s + stride;
                    builder.link(builder.port(s, port(d, true)), builder.port(next, port(d, false)), 0);
                }
            }
        }
        for (int host = 0; host < switches * hostsPerSwitch; host++) {
            builder.attach(host, host / hostsPerSwitch, linkPorts + host % hostsPerSwitch);
        }
        return builder.build();
    }

    @Override
    public SwitchDistances distances(Network network) {
        return wraps
                ? lattice.distances(k -> k / 2, k -> Math.floor(k * (k / 4.0)) / k)
                : lattice.distances(k -> k - 1, k -> (k - 1.0 / k) / 3);
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return lattice.radices();
    }
}
