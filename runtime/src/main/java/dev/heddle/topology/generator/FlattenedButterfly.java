package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A lattice with a link between any two switches that differ in one coordinate (Kim, Dally and Abts, 2007). Host ports
 * come first, then each dimension's links in the order of their far ends.
 *
 * @param tile the hosts of one switch as a block of the host grid, per dimension
 * @param pitch a link's latency per step of distance, per dimension; empty leaves latencies to the fabric
 */
public record FlattenedButterfly(LatticeCoordinates lattice, List<Integer> tile, List<Integer> pitch)
        implements Topology {
    private static final Parameter<List<Integer>> HOSTS = Parameter.of(
            "hosts",
            ValueTypes.nonEmptyList(LatticeCoordinates.HOSTS.type()),
            Quantity.of(1),
            "Hosts on each switch. A list such as `[2, 2]` gives each switch a tile of a grid of hosts, numbered row by row.");
    private static final Parameter<List<Integer>> PITCH = Parameter.of(
            "pitch",
            ValueTypes.list(LinkLatency.TYPE),
            Value.Sequence.of(),
            "A link's latency per step of distance, for each dimension. If empty, all links have the fabric's latency.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.<Topology>of(
                    "flattened_butterfly(4, 4, hosts = 4)",
                    "A grid in which every row of every dimension is fully connected.",
                    arguments -> new FlattenedButterfly(
                            new LatticeCoordinates(arguments.get(LatticeCoordinates.RADICES)),
                            arguments.get(HOSTS),
                            arguments.get(PITCH)),
                    LatticeCoordinates.RADICES,
                    HOSTS,
                    PITCH)
            .withVariadicFirst();

    /** The first local port of each dimension, and last the radix of a switch. */
    public int[] firstPorts() {
        int[] first = new int[lattice.dimensions() + 1];
        first[0] = (int) new LatticeCoordinates(tile).size();
        for (int d = 0; d < lattice.dimensions(); d++) {
            first[d + 1] = first[d] + lattice.radix(d) - 1;
        }
        return first;
    }

    /** Which of a dimension's ports leads from one coordinate to another. */
    public static int offset(int from, int to) {
        return to < from ? to : to - 1;
    }

    @Override
    public double switchPorts() {
        return lattice.size() * radix();
    }

    private double radix() {
        return new LatticeCoordinates(tile).size()
                + lattice.radices().stream().mapToDouble(k -> k - 1).sum();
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
                    builder.link(
                            builder.port(s, first[d] + offset(here, there)),
                            builder.port(s + (there - here) * stride, first[d] + offset(there, here)),
                            pitch.isEmpty() ? 0 : pitch.get(d) * (there - here));
                }
            }
        }
        IntStream.range(0, switches * first[0]).forEach(host -> attach(host, builder));
        return builder.build();
    }

    private void check(ProblemSite site) {
        int dimensions = lattice.dimensions();
        double hosts = new LatticeCoordinates(tile).size();
        Network.checkSize(lattice.size(), lattice.size() * hosts, radix(), site);
        if (tile.size() != 1 && tile.size() != dimensions) {
            throw HOSTS.in(site)
                    .reject(
                            Rule.WRONG_TYPE,
                            "`hosts` needs one number, or one for each of the " + dimensions + " dimensions",
                            "");
        }
        if (!pitch.isEmpty() && pitch.size() != dimensions) {
            throw PITCH.in(site)
                    .reject(
                            Rule.WRONG_TYPE,
                            "`pitch` needs one latency for each of the " + dimensions + " dimensions",
                            "");
        }
        for (int d = 0; d < pitch.size(); d++) {
            Network.checkLimit(
                    "ticks of latency on a link",
                    pitch.get(d) * (lattice.radix(d) - 1.0),
                    Integer.MAX_VALUE / 2,
                    PITCH.in(site));
        }
    }

    private void attach(int host, Network.Builder builder) {
        int rest = host;
        int switchId = 0;
        int place = 0;
        int placeStride = 1;
        for (int d = 0; d < lattice.dimensions(); d++) {
            int width = d < tile.size() ? tile.get(d) : 1;
            place += rest % width * placeStride;
            switchId += rest / width % lattice.radix(d) * lattice.stride(d);
            placeStride *= width;
            rest /= width * lattice.radix(d);
        }
        builder.attach(host, switchId, place);
    }

    @Override
    public SwitchDistances distances(Network network) {
        return lattice.distances(k -> 1, k -> 1 - 1.0 / k);
    }

    @Override
    public List<Integer> hostDigits(Network network) {
        return tile.size() == 1
                ? lattice.radices()
                : IntStream.range(0, tile.size())
                        .mapToObj(d -> tile.get(d) * lattice.radix(d))
                        .toList();
    }
}
