package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A mesh or torus. Local port 2d leads up dimension d and 2d + 1 down; the hosts follow.
 *
 * @param express the latency of the express links of a concentrated mesh (Balfour and Dally, 2006), if it has them
 */
public record MeshOrTorus(LatticeCoordinates lattice, boolean wraps, HostTiles hosts, Optional<Integer> express)
        implements GridTopology {
    private static final Parameter<Integer> EXPRESS = Parameter.optional(
            "express",
            LinkLatency.TYPE,
            "Adds express links of this latency: each switch on an edge is linked to the one half way along that edge. Only `dimension_order` and the routings for any graph use them.");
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

    static final CatalogEntry<Topology> CONCENTRATED = CatalogEntry.<Topology>of(
                    "concentrated_mesh(4, 4, hosts = [2, 2])",
                    "A mesh in which each switch serves a tile of a grid of hosts, as on a chip.",
                    arguments -> new MeshOrTorus(
                            new LatticeCoordinates(arguments.get(LatticeCoordinates.RADICES)),
                            false,
                            arguments.get(HostTiles.HOSTS),
                            arguments.find(EXPRESS)),
                    LatticeCoordinates.RADICES,
                    HostTiles.HOSTS.withDefault(Value.Sequence.of(Quantity.of(2), Quantity.of(2))),
                    EXPRESS)
            .withVariadicFirst();

    private static MeshOrTorus of(List<Integer> radices, boolean wraps, Settings arguments) {
        return new MeshOrTorus(
                new LatticeCoordinates(radices),
                wraps,
                new HostTiles(List.of(arguments.get(LatticeCoordinates.HOSTS))),
                Optional.empty());
    }

    public static int port(int dimension, boolean upwards) {
        return 2 * dimension + (upwards ? 0 : 1);
    }

    @Override
    public double switchPorts() {
        return lattice.size() * (2 * lattice.dimensions() + hosts.perSwitch());
    }

    @Override
    public Network build(ProblemSite site) {
        int linkPorts = 2 * lattice.dimensions();
        Network.checkSize(lattice.size(), lattice.size() * hosts.perSwitch(), linkPorts + hosts.perSwitch(), site);
        hosts.check(lattice, site);
        int hostsPerSwitch = (int) hosts.perSwitch();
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
        express.ifPresent(latency -> layExpressLinks(latency, builder, EXPRESS.in(site)));
        hosts.attach(lattice, linkPorts, builder);
        return builder.build();
    }

    /** They take the ports that face outwards. */
    private void layExpressLinks(int latency, Network.Builder builder, ProblemSite site) {
        if (lattice.dimensions() != 2 || lattice.radices().stream().anyMatch(radix -> radix % 2 == 1)) {
            throw site.reject(Rule.NO_SUCH_GRAPH, "express links need two dimensions of even radices", "");
        }
        for (int along = 0; along < 2; along++) {
            int across = 1 - along;
            int half = lattice.radix(along) / 2;
            for (boolean atTop : List.of(false, true)) {
                int edge = atTop ? (lattice.radix(across) - 1) * lattice.stride(across) : 0;
                for (int i = 0; i < half; i++) {
                    builder.link(
                            builder.port(edge + i * lattice.stride(along), port(across, atTop)),
                            builder.port(edge + (i + half) * lattice.stride(along), port(across, atTop)),
                            latency);
                }
            }
        }
    }

    @Override
    public SwitchDistances distances(Network network) {
        if (express.isPresent()) {
            return SwitchDistances.search(network);
        }
        return wraps
                ? lattice.distances(k -> k / 2, k -> Math.floor(k * (k / 4.0)) / k)
                : lattice.distances(k -> k - 1, k -> (k - 1.0 / k) / 3);
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return hosts.hostDigits(lattice);
    }
}
