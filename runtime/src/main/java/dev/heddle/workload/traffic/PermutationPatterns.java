package dev.heddle.workload.traffic;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.RandomStreams;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;

/** Patterns in which each endpoint has one fixed destination (Dally and Towles, 2004, section 3.2). */
final class PermutationPatterns {
    private static final Parameter<Long> SEED = Parameter.of(
            "seed", QuantityTypes.seed(), Quantity.of(0), "Chooses the permutation, whatever the run's seed.");
    private static final Parameter<List<Integer>> RADICES = Parameter.optional(
            "radices",
            ValueTypes.nonEmptyList(QuantityTypes.count(1, Network.MAX_NODES)),
            "The radices of an endpoint's number, lowest first. If left out, the topology's dimensions, or else one ring of all endpoints.");

    static final CatalogEntry<TrafficPattern> BIT_COMPLEMENT =
            onBits("bit_complement", "Inverts the bits of the endpoint's number.", 1, (endpoint, bits) -> ~endpoint);
    static final CatalogEntry<TrafficPattern> BIT_REVERSAL = onBits(
            "bit_reversal",
            "Reverses the bits of the endpoint's number.",
            1,
            (endpoint, bits) -> Integer.reverse(endpoint) >>> (Integer.SIZE - bits));
    static final CatalogEntry<TrafficPattern> SHUFFLE = onBits(
            "shuffle",
            "Rotates the bits of the endpoint's number left by one.",
            1,
            (endpoint, bits) -> endpoint << 1 | endpoint >> (bits - 1));
    static final CatalogEntry<TrafficPattern> TRANSPOSE = onBits(
            "transpose",
            "Swaps the upper and lower halves of the endpoint's number.",
            2,
            (endpoint, bits) -> endpoint << (bits / 2) | endpoint >> (bits / 2));
    static final CatalogEntry<TrafficPattern> TORNADO =
            onDigits("tornado", "Goes just short of half way round in every dimension.", radix -> (radix + 1) / 2 - 1);
    static final CatalogEntry<TrafficPattern> NEIGHBOR =
            onDigits("neighbor", "Goes one step up in every dimension.", radix -> 1);
    static final CatalogEntry<TrafficPattern> RANDOM = CatalogEntry.of(
            "random_permutation(seed = 7)",
            "One fixed random permutation of the endpoints.",
            arguments -> (topology, network, site) -> DestinationDistribution.fixed(ArraySampler.shuffle(
                    RandomStreams.of(arguments.get(SEED)),
                    IntStream.range(0, network.endpoints()).toArray())),
            SEED);

    private PermutationPatterns() {}

    private static CatalogEntry<TrafficPattern> onBits(
            String name, String summary, int bitMultiple, IntBinaryOperator rule) {
        String power = bitMultiple == 1 ? "a power of two" : "a power of four";
        return CatalogEntry.of(
                name,
                summary + " The number of endpoints must be " + power + ".",
                arguments -> (topology, network, site) -> {
                    int endpoints = network.endpoints();
                    int bits = Integer.numberOfTrailingZeros(endpoints);
                    if (Integer.bitCount(endpoints) != 1 || bits % bitMultiple != 0) {
                        throw site.reject(
                                Rule.PATTERN_MISMATCH,
                                "`%s` needs %s of %ss, but the fabric has %d"
                                        .formatted(
                                                name,
                                                power,
                                                network.endpointNames().noun(),
                                                endpoints),
                                "");
                    }
                    return DestinationDistribution.fixed(IntStream.range(0, endpoints)
                            .map(endpoint -> rule.applyAsInt(endpoint, bits) & (endpoints - 1))
                            .toArray());
                });
    }

    private static CatalogEntry<TrafficPattern> onDigits(String name, String summary, IntUnaryOperator shift) {
        return CatalogEntry.<TrafficPattern>of(
                        name,
                        summary + " Where a switch has several endpoints, each keeps its place on the switch.",
                        arguments -> (topology, network, site) -> {
                            List<Integer> radices = arguments.find(RADICES).orElse(topology.hostDigits(network));
                            double product = radices.stream()
                                    .mapToDouble(Integer::doubleValue)
                                    .reduce(1, (a, b) -> a * b);
                            if (network.endpoints() % product != 0) {
                                throw RADICES.in(site)
                                        .reject(
                                                Rule.PATTERN_MISMATCH,
                                                "the radices %s do not divide the fabric's %d %ss"
                                                        .formatted(
                                                                radices,
                                                                network.endpoints(),
                                                                network.endpointNames()
                                                                        .noun()),
                                                "");
                            }
                            int places = network.endpoints() / (int) product;
                            return DestinationDistribution.fixed(IntStream.range(0, network.endpoints())
                                    .map(endpoint -> shifted(endpoint, places, radices, shift))
                                    .toArray());
                        },
                        RADICES)
                .withVariadicFirst();
    }

    private static int shifted(int endpoint, int places, List<Integer> radices, IntUnaryOperator shift) {
        int destination = endpoint % places;
        int stride = places;
        for (int radix : radices) {
            destination += (endpoint / stride + shift.applyAsInt(radix)) % radix * stride;
            stride *= radix;
        }
        return destination;
    }
}
