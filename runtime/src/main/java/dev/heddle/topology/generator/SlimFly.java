package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * The McKay-Miller-Siran graph of a prime power q, as Slim Fly uses it. Switch (s, a, b), with s in {0, 1} and a, b in
 * GF(q), has the number {@code (2a + s) q + b}, so that each a makes a rack. Its links within its half of the rack come
 * first, then one to each rack.
 */
public record SlimFly(int q, int hosts) implements RegularTopology {
    private static final Parameter<Integer> Q = Parameter.required(
            "q",
            QuantityTypes.count(2, 1000),
            "A prime power. There are 2q² switches, in q racks, of a degree near 3q/2.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "slim_fly(q = 5)",
            "A graph of diameter 2 that is close to the largest for its degree.",
            arguments -> new SlimFly(arguments.get(Q), arguments.get(LatticeCoordinates.HOSTS)),
            Q,
            LatticeCoordinates.HOSTS);

    @Override
    public double switchPorts() {
        return (double) switches() * (hosts + degree());
    }

    @Override
    public Network build(ProblemSite site) {
        GaloisField.requireOrder(q, Q.in(site));
        Network.checkSize(switches(), (double) switches() * hosts, hosts + degree(), site);
        GaloisField field = new GaloisField(q);
        List<List<Integer>> steps = List.of(steps(field, 0), steps(field, 1));
        int local = degree() - q;
        IntBinaryOperator neighbour = (s, link) -> {
            int side = s / q % 2;
            if (link < local) {
                return s - s % q + field.plus(s % q, steps.get(side).get(link));
            }
            int product = field.times(s / (2 * q), link - local);
            return (2 * (link - local) + 1 - side) * q
                    + (side == 0 ? field.minus(s % q, product) : field.plus(s % q, product));
        };
        IntBinaryOperator linkBack = (s, link) -> link < local
                ? steps.get(s / q % 2)
                        .indexOf(field.minus(0, steps.get(s / q % 2).get(link)))
                : local + s / (2 * q);
        return new Links(switches(), degree(), neighbour, linkBack).withHosts(hosts);
    }

    /** The sets X and X': every other power of the primitive element, with a skip half-way if q is 3 modulo 4. */
    private List<Integer> steps(GaloisField field, int side) {
        int count = degree() - q;
        return IntStream.range(0, count)
                .mapToObj(i -> field.power(2 * i + side - (q % 4 == 3 && 2 * i >= count ? 1 : 0)))
                .toList();
    }

    private int switches() {
        return 2 * q * q;
    }

    private int degree() {
        return q + (q % 4 == 3 ? q + 1 : q) / 2;
    }

    @Override
    public SwitchDistances distances(Network network) {
        return new SwitchDistances(2, 2 - degree() / (switches() - 1.0));
    }

    @Override
    public OptionalInt naturalRacks() {
        return OptionalInt.of(q);
    }
}
