package dev.heddle.topology;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.Site;
import java.util.Collections;
import java.util.List;

/** A mesh or torus. Local port 2d leads up dimension d and 2d + 1 down; the hosts follow. */
public record Grid(Lattice lattice, boolean wraps, int hostsPerSwitch) implements Topology {
    private static final Parameter<Integer> DIMENSIONS =
            Parameter.required("dimensions", Amounts.count(1, Lattice.MAX_DIMENSIONS), "Links per switch.");

    static final Entry<Topology> MESH = Entry.<Topology>of(
                    "mesh(8, 8)",
                    "A grid with any radix per dimension. Dimension 0 is the lowest digit of a switch's number.",
                    arguments -> of(arguments.get(Lattice.RADICES), false, arguments),
                    Lattice.RADICES,
                    Lattice.HOSTS)
            .withVariadicFirst();
    static final Entry<Topology> TORUS = Entry.<Topology>of(
                    "torus(16, 16)",
                    "A mesh whose rows close into rings. A ring of two has two parallel links.",
                    arguments -> of(arguments.get(Lattice.RADICES), true, arguments),
                    Lattice.RADICES,
                    Lattice.HOSTS)
            .withVariadicFirst();
    static final Entry<Topology> HYPERCUBE = Entry.of(
            "hypercube(6)",
            "A mesh of radix 2 in every dimension.",
            arguments -> of(Collections.nCopies(arguments.get(DIMENSIONS), 2), false, arguments),
            DIMENSIONS,
            Lattice.HOSTS);

    private static Grid of(List<Integer> radices, boolean wraps, Settings arguments) {
        return new Grid(new Lattice(radices), wraps, arguments.get(Lattice.HOSTS));
    }

    public static int port(int dimension, boolean upwards) {
        return 2 * dimension + (upwards ? 0 : 1);
    }

    @Override
    public double switchPorts() {
        return lattice.size() * (2 * lattice.dimensions() + hostsPerSwitch);
    }

    @Override
    public Network build(Site site) {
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
    public Distances distances(Network network) {
        return wraps
                ? lattice.distances(k -> k / 2, k -> Math.floor(k * (k / 4.0)) / k)
                : lattice.distances(k -> k - 1, k -> (k - 1.0 / k) / 3);
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return lattice.radices();
    }
}
