package dev.heddle.traffic;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Types;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Dragonfly;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.Topology;
import dev.heddle.value.Value;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Patterns that draw each packet's destination. */
final class RandomPatterns {
    private static final Parameter<Value> TARGETS =
            Parameter.required("targets", NodeNames.NODES, "The hosts that receive.");
    private static final Parameter<List<Double>> WEIGHTS = Parameter.optional(
            "weights", Types.nonEmptyList(Weighted.WEIGHT), "One weight for each target; equal if left out.");
    private static final Parameter<Value> EXCEPT =
            Parameter.required("except", NodeNames.NODES, "The hosts that receive nothing.");

    static final Entry<TrafficPattern> UNIFORM =
            onCount("uniform", "Any host, the source included.", hosts -> Destinations.amongRow(hosts, source -> 0));
    static final Entry<TrafficPattern> DIAGONAL = onCount(
            "diagonal",
            "The next host one time in three, otherwise the source itself.",
            hosts -> Destinations.amongFew(3, (source, option) -> option == 0 ? (source + 1) % hosts : source));
    static final Entry<TrafficPattern> ASYMMETRIC = onCount(
            "asymmetric",
            "The source's place within its half of the hosts, in the lower or upper half by a coin.",
            hosts -> Destinations.amongFew(
                    2, (source, half) -> hosts == 1 ? 0 : source % (hosts / 2) + half * (hosts / 2)));
    static final Entry<TrafficPattern> HOTSPOT = Entry.<TrafficPattern>of(
                    "hotspot(0, 5, weights = [3, 1])",
                    "Only the listed hosts.",
                    arguments -> (topology, network, site) -> hotspot(arguments, network, site),
                    TARGETS,
                    WEIGHTS)
            .withVariadicFirst();
    static final Entry<TrafficPattern> BACKGROUND = Entry.<TrafficPattern>of(
                    "background(except = [0, 5])",
                    "Any host but the listed ones.",
                    arguments -> (topology, network, site) -> background(arguments, network, site),
                    EXCEPT)
            .withVariadicFirst();
    static final Entry<TrafficPattern> NEXT_GROUP = Entry.of(
            "next_group",
            "Any host of a dragonfly's next group: the worst case for minimal routing.",
            arguments -> RandomPatterns::nextGroup);

    private RandomPatterns() {}

    private static Entry<TrafficPattern> onCount(String name, String summary, IntFunction<Destinations> forHosts) {
        return Entry.of(name, summary, arguments -> (topology, network, site) -> forHosts.apply(network.hosts()));
    }

    private static Destinations hotspot(Settings arguments, Network network, Site site) {
        int[] targets = network.hostNames().select(arguments.get(TARGETS), TARGETS.in(site));
        List<Double> weights = arguments.find(WEIGHTS).orElse(Collections.nCopies(targets.length, 1.0));
        if (weights.size() != targets.length) {
            throw WEIGHTS.in(site)
                    .reject(
                            Rule.PATTERN_MISMATCH,
                            "there are %d targets but %d weights".formatted(targets.length, weights.size()),
                            "");
        }
        return Destinations.weighted(targets, weights, network.hosts());
    }

    private static Destinations background(Settings arguments, Network network, Site site) {
        BitSet receiving = new BitSet();
        receiving.set(0, network.hosts());
        IntStream.of(network.hostNames().select(arguments.get(EXCEPT), EXCEPT.in(site)))
                .forEach(receiving::clear);
        if (receiving.isEmpty()) {
            throw site.reject(Rule.EMPTY_SELECTION, "this leaves no host to send to", "");
        }
        return Destinations.weighted(
                receiving.stream().toArray(), Collections.nCopies(receiving.cardinality(), 1.0), network.hosts());
    }

    private static Destinations nextGroup(Topology topology, Network network, Site site) {
        if (!(topology instanceof Dragonfly dragonfly)) {
            throw site.reject(Rule.PATTERN_MISMATCH, "`next_group` needs a dragonfly", "");
        }
        int size = dragonfly.hostsPerGroup();
        return Destinations.amongRow(size, source -> (source / size + 1) % dragonfly.groups() * size);
    }
}
