package dev.heddle.workload.traffic;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Endpoints;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.GroupedTopology;
import dev.heddle.value.Value;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Patterns that draw each packet's destination. */
final class RandomPatterns {
    private static final Parameter<Value> TARGETS = Parameter.required(
            "targets", Endpoints.SELECTION, "The hosts or endpoints that receive. A number is an endpoint's.");
    private static final Parameter<List<Double>> WEIGHTS = Parameter.optional(
            "weights",
            ValueTypes.nonEmptyList(WeightedChoice.WEIGHT),
            "One weight for each target, which a host's endpoints share; equal if left out.");
    private static final Parameter<Value> EXCEPT = Parameter.required(
            "except", Endpoints.SELECTION, "The hosts or endpoints that receive nothing. A number is an endpoint's.");

    static final CatalogEntry<TrafficPattern> UNIFORM = onCount(
            "uniform",
            "Any endpoint, the source included.",
            endpoints -> DestinationDistribution.amongRow(endpoints, source -> 0));
    static final CatalogEntry<TrafficPattern> DIAGONAL = onCount(
            "diagonal",
            "The next endpoint one time in three, otherwise the source itself.",
            endpoints -> DestinationDistribution.amongFew(
                    3, (source, option) -> option == 0 ? (source + 1) % endpoints : source));
    static final CatalogEntry<TrafficPattern> ASYMMETRIC = onCount(
            "asymmetric",
            "Of n endpoints, source s sends each packet to endpoint s mod n/2 or to the endpoint n/2 above that, with equal probability.",
            endpoints -> DestinationDistribution.amongFew(
                    2, (source, half) -> endpoints == 1 ? 0 : source % (endpoints / 2) + half * (endpoints / 2)));
    static final CatalogEntry<TrafficPattern> HOTSPOT = CatalogEntry.<TrafficPattern>of(
                    "hotspot(0, 5, weights = [3, 1])",
                    "Only the listed endpoints.",
                    arguments -> (topology, network, site) -> hotspot(arguments, network, site),
                    TARGETS,
                    WEIGHTS)
            .withVariadicFirst();
    static final CatalogEntry<TrafficPattern> BACKGROUND = CatalogEntry.<TrafficPattern>of(
                    "background(except = [0, 5])",
                    "Any endpoint but the listed ones.",
                    arguments -> (topology, network, site) -> background(arguments, network, site),
                    EXCEPT)
            .withVariadicFirst();
    static final CatalogEntry<TrafficPattern> NEXT_GROUP = CatalogEntry.of(
            "next_group",
            "Any endpoint of a dragonfly's next group: the worst case for minimal routing.",
            arguments -> RandomPatterns::nextGroup);

    private RandomPatterns() {}

    private static CatalogEntry<TrafficPattern> onCount(
            String name, String summary, IntFunction<DestinationDistribution> forHosts) {
        return CatalogEntry.of(
                name, summary, arguments -> (topology, network, site) -> forHosts.apply(network.endpoints()));
    }

    private static DestinationDistribution hotspot(Settings arguments, Network network, ProblemSite site) {
        List<int[]> targets = network.endpointNames().targets(arguments.get(TARGETS), TARGETS.in(site));
        List<Double> weights = arguments.find(WEIGHTS).orElse(Collections.nCopies(targets.size(), 1.0));
        if (weights.size() != targets.size()) {
            throw WEIGHTS.in(site)
                    .reject(
                            Rule.PATTERN_MISMATCH,
                            "there are %d targets but %d weights".formatted(targets.size(), weights.size()),
                            "");
        }
        List<Double> shares = IntStream.range(0, targets.size())
                .boxed()
                .flatMap(i ->
                        Collections.nCopies(targets.get(i).length, weights.get(i) / targets.get(i).length).stream())
                .toList();
        return DestinationDistribution.weighted(
                targets.stream().flatMapToInt(IntStream::of).toArray(), shares, network.endpoints());
    }

    private static DestinationDistribution background(Settings arguments, Network network, ProblemSite site) {
        BitSet receiving = new BitSet();
        receiving.set(0, network.endpoints());
        network.endpointNames().targets(arguments.get(EXCEPT), EXCEPT.in(site)).stream()
                .flatMapToInt(IntStream::of)
                .forEach(receiving::clear);
        if (receiving.isEmpty()) {
            throw site.reject(Rule.EMPTY_SELECTION, "this leaves no host to send to", "");
        }
        return DestinationDistribution.weighted(
                receiving.stream().toArray(), Collections.nCopies(receiving.cardinality(), 1.0), network.endpoints());
    }

    static DestinationDistribution nextGroup(Topology topology, Network network, ProblemSite site) {
        if (!(topology instanceof GroupedTopology dragonfly)) {
            throw site.reject(Rule.PATTERN_MISMATCH, "`next_group` needs a dragonfly", "");
        }
        int size = dragonfly.hostsPerGroup();
        return DestinationDistribution.amongRow(size, source -> (source / size + 1) % dragonfly.groups() * size);
    }
}
