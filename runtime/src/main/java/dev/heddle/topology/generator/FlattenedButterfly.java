package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A lattice with links between any two switches that differ in one coordinate (Kim, Dally and Abts, 2007), or a HyperX
 * (Ahn and others, 2009). Host ports come first, then each dimension's links in the order of their far ends.
 *
 * @param pitch a link's latency per step of distance, per dimension; empty leaves latencies to the fabric
 * @param trunks the parallel links between two switches: one number, or one per dimension
 */
public record FlattenedButterfly(LatticeCoordinates lattice, HostTiles hosts, List<Integer> pitch, List<Integer> trunks)
        implements GridTopology {
    private static final Parameter<List<Integer>> PITCH = Parameter.of(
            "pitch",
            ValueTypes.list(LinkLatency.TYPE),
            Value.Sequence.of(),
            "A link's latency per step of distance, for each dimension. If empty, all links have the fabric's latency.");
    private static final Parameter<List<Integer>> TRUNKS = Parameter.of(
            "trunks",
            ValueTypes.nonEmptyList(QuantityTypes.count(1, Network.MAX_RADIX)),
            Quantity.of(1),
            "Parallel links between two switches: one number, or one for each dimension.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.<Topology>of(
                    "flattened_butterfly(4, 4, hosts = 4)",
                    "A grid in which every row of every dimension is fully connected.",
                    arguments -> of(arguments, arguments.get(PITCH), List.of(1)),
                    LatticeCoordinates.RADICES,
                    HostTiles.HOSTS,
                    PITCH)
            .withVariadicFirst();

    static final CatalogEntry<Topology> HYPERX = CatalogEntry.<Topology>of(
                    "hyperx(6, 3, hosts = 4, trunks = [1, 2])",
                    "A flattened butterfly with parallel links, which give a short dimension the bandwidth of a long one.",
                    arguments -> of(arguments, List.of(), arguments.get(TRUNKS)),
                    LatticeCoordinates.RADICES,
                    HostTiles.HOSTS,
                    TRUNKS)
            .withVariadicFirst();

    private static FlattenedButterfly of(Settings arguments, List<Integer> pitch, List<Integer> trunks) {
        return new FlattenedButterfly(
                new LatticeCoordinates(arguments.get(LatticeCoordinates.RADICES)),
                arguments.get(HostTiles.HOSTS),
                pitch,
                trunks);
    }

    public int trunk(int dimension) {
        return trunks.get(Math.min(dimension, trunks.size() - 1));
    }

    /** The first local port of each dimension, and last the radix of a switch. */
    public int[] firstPorts() {
        int[] first = new int[lattice.dimensions() + 1];
        first[0] = (int) hosts.perSwitch();
        for (int d = 0; d < lattice.dimensions(); d++) {
            first[d + 1] = first[d] + (lattice.radix(d) - 1) * trunk(d);
        }
        return first;
    }

    /** Which of a dimension's trunks leads from one coordinate to another. */
    public static int offset(int from, int to) {
        return to < from ? to : to - 1;
    }

    @Override
    public double switchPorts() {
        return lattice.size() * radix();
    }

    private double radix() {
        return hosts.perSwitch()
                + IntStream.range(0, lattice.dimensions())
                        .mapToDouble(d -> (lattice.radix(d) - 1.0) * trunk(d))
                        .sum();
    }

    @Override
    public Network build(ProblemSite site) {
        check(site);
        int switches = (int) lattice.size();
        int[] first = firstPorts();
        Network.Builder builder = new Network.Builder(switches, switches * first[0], s -> first[lattice.dimensions()]);
        for (int d = 0; d < lattice.dimensions(); d++) {
            int stride = lattice.stride(d);
            for (int s = 0; s < switches; s++) {
                int here = s / stride % lattice.radix(d);
                for (int there = here + 1; there < lattice.radix(d); there++) {
                    int near = builder.port(s, first[d] + offset(here, there) * trunk(d));
                    int far = builder.port(s + (there - here) * stride, first[d] + offset(there, here) * trunk(d));
                    int latency = pitch.isEmpty() ? 0 : pitch.get(d) * (there - here);
                    IntStream.range(0, trunk(d)).forEach(link -> builder.link(near + link, far + link, latency));
                }
            }
        }
        hosts.attach(lattice, 0, builder);
        return builder.build();
    }

    private void check(ProblemSite site) {
        Network.checkSize(lattice.size(), lattice.size() * hosts.perSwitch(), radix(), site);
        hosts.check(lattice, site);
        if (trunks.size() != 1) {
            lattice.requireOneEach(trunks.size(), "`trunks` needs one number, or one", TRUNKS.in(site));
        }
        if (!pitch.isEmpty()) {
            lattice.requireOneEach(pitch.size(), "`pitch` needs one latency", PITCH.in(site));
        }
        for (int d = 0; d < pitch.size(); d++) {
            Network.checkLimit(
                    "ticks of latency on a link",
                    pitch.get(d) * (lattice.radix(d) - 1.0),
                    Integer.MAX_VALUE / 2,
                    PITCH.in(site));
        }
    }

    @Override
    public SwitchDistances distances(Network network) {
        return lattice.distances(k -> 1, k -> 1 - 1.0 / k);
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return hosts.hostDigits(lattice);
    }
}
