package dev.heddle.plan.bandwidth;

import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import dev.heddle.topology.Topology;
import dev.heddle.value.RandomStreams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Searches for the narrowest cut that leaves half of the endpoints on either side. A cut may pass through the links of hosts,
 * so a single switch has half of their rate. The problem is NP-hard: this refines cuts along the topology's numbering and
 * dimensions, cuts grown outwards from a switch, and random ones, as far as its budget goes.
 */
final class Bisection {
    private static final int SEEDS = 24;

    /** In visits of a port, which take a few tenths of a second. The first cut is always refined. */
    private static final long BUDGET = 4_000_000;

    private final Network network;
    private final int[] endpoints;

    private Bisection(Network network) {
        this.network = network;
        endpoints = network.hostsPerSwitch();
    }

    /** NaN if there are fewer than two endpoints. */
    static double of(Topology topology, LinkRates rates) {
        if (rates.network().hostLinks() < 2) {
            return Double.NaN;
        }
        Bisection search = new Bisection(rates.network());
        FabricCut cut = new FabricCut(rates);
        double narrowest = cut.width();
        for (IntUnaryOperator key : (Iterable<IntUnaryOperator>) search.orders(topology)::iterator) {
            cut.refineFrom(search.firstHalf(key));
            narrowest = Math.min(narrowest, cut.width());
            if (cut.visits() > BUDGET) {
                break;
            }
        }
        return narrowest;
    }

    /** Each gives the switches a key to sort by. */
    private Stream<IntUnaryOperator> orders(Topology topology) {
        List<IntUnaryOperator> numbered = new ArrayList<>(List.of(s -> s));
        List<Integer> digits = topology.hostDigits(network);
        int stride = network.endpoints() / digits.stream().reduce(1, Math::multiplyExact);
        for (int radix : digits.size() > 1 ? digits : List.<Integer>of()) {
            int below = Math.max(1, stride);
            numbered.add(s -> endpoints[s] == 0 ? radix : network.endpointsOn(s)[0] / below % radix);
            stride *= radix;
        }
        UniformRandomProvider random = RandomStreams.of(0);
        Stream<IntUnaryOperator> drawn = IntStream.range(0, 2 * SEEDS).mapToObj(i -> {
            int seed = random.nextInt(network.switches());
            int[] keys = i % 2 == 0
                    ? SwitchTiers.from(network, s -> s == seed)
                    : random.ints(network.switches()).toArray();
            return s -> keys[s];
        });
        return Stream.concat(numbered.stream(), drawn);
    }

    /** The first switches in an order that together have half of the endpoints. */
    private boolean[] firstHalf(IntUnaryOperator key) {
        long[] order = IntStream.range(0, endpoints.length)
                .mapToLong(s -> (long) key.applyAsInt(s) << Integer.SIZE | s)
                .sorted()
                .toArray();
        boolean[] half = new boolean[endpoints.length];
        for (int i = 0, missing = IntStream.of(endpoints).sum() / 2; missing > 0; i++) {
            half[(int) order[i]] = true;
            missing -= endpoints[(int) order[i]];
        }
        return half;
    }
}
