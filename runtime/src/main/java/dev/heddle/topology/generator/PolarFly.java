package dev.heddle.topology.generator;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * The polarity graph of Erdős and Rényi, as PolarFly uses it (Lakhotia and others, 2022). Its switches are the points of
 * the projective plane over GF(q), and two are linked if they are orthogonal. Point (1, a, b) has the number
 * {@code a q + b}; then come (0, 1, b) and (0, 0, 1). Host ports come first.
 */
public record PolarFly(int q, int hosts) implements Topology {
    private static final Parameter<Integer> Q = Parameter.required(
            "q",
            QuantityTypes.count(2, 1000),
            "A prime power. There are q² + q + 1 switches of degree q + 1, less one link at q + 1 of them.");

    static final CatalogEntry<Topology> ENTRY = CatalogEntry.of(
            "polarfly(q = 7, hosts = 4)",
            "A graph of diameter 2 that comes closer to the largest for its degree than `slim_fly` does.",
            arguments -> new PolarFly(arguments.get(Q), arguments.get(LatticeCoordinates.HOSTS)),
            Q,
            LatticeCoordinates.HOSTS);

    private int switches() {
        return q * q + q + 1;
    }

    @Override
    public double switchPorts() {
        return (double) switches() * (hosts + q + 1);
    }

    @Override
    public Network build(ProblemSite site) {
        GaloisField.requireOrder(q, Q.in(site));
        Network.checkSize(switches(), (double) switches() * hosts, hosts + q + 1, site);
        GaloisField field = new GaloisField(q);
        Network.Builder builder = new Network.Builder(switches(), switches() * hosts, s -> hosts + q + 1);
        IntStream.range(0, switches() * hosts).forEach(host -> builder.attach(host, host / hosts, host % hosts));
        int[] links = new int[switches()];
        for (int s = 0; s < switches(); s++) {
            for (int other : orthogonalTo(s, field).toArray()) {
                if (other > s) {
                    builder.link(builder.port(s, hosts + links[s]++), builder.port(other, hosts + links[other]++), 0);
                }
            }
        }
        return builder.build();
    }

    /** The q + 1 points of a point's polar line, among which may be the point itself. */
    private IntStream orthogonalTo(int point, GaloisField field) {
        int last = q * q + q;
        int x = point < q * q ? 1 : 0;
        int y = x == 1 ? point / q : point < last ? 1 : 0;
        int z = point < last ? point % q : 1;
        IntBinaryOperator solve = (factor, rest) -> field.minus(0, field.over(rest, factor));
        if (z != 0) {
            return IntStream.rangeClosed(0, q)
                    .map(a -> a * q + solve.applyAsInt(z, a < q ? field.plus(x, field.times(y, a)) : y));
        }
        int first = y == 0 ? q * q : q * solve.applyAsInt(y, x);
        return IntStream.concat(IntStream.range(first, first + q), IntStream.of(last));
    }

    @Override
    public SwitchDistances distances(Network network) {
        double meanDegree = (q + 1) * (switches() - 1.0) / switches();
        return new SwitchDistances(2, 2 - meanDegree / (switches() - 1));
    }
}
