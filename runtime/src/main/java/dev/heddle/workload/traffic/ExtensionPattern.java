package dev.heddle.workload.traffic;

import dev.heddle.api.extension.PatternExtension;
import dev.heddle.catalog.ExtensionLoader;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ExtensionFabricView;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** A user's pattern, which must give each source the same targets whenever it is asked. */
record ExtensionPattern(PatternExtension extension, Map<String, Double> arguments) implements TrafficPattern {
    private static final long MAX_TARGETS = 1 << 26;

    @Override
    public DestinationDistribution fit(Topology topology, Network network, ProblemSite site) {
        int[][] targets = ExtensionLoader.call(extension, () -> targets(network), Rule.PATTERN_MISMATCH, site);
        return new DestinationDistribution(
                (source, random) -> targets[source][random.nextInt(targets[source].length)],
                (source, destination) ->
                        (double) (below(targets[source], destination + 1) - below(targets[source], destination))
                                / targets[source].length,
                source -> IntStream.of(targets[source]).distinct().toArray(),
                source -> source);
    }

    /** Each source's, sorted. */
    private int[][] targets(Network network) {
        PatternExtension.Targets asked = extension.fit(new ExtensionFabricView(network), arguments);
        int[][] targets = new int[network.endpoints()][];
        long total = 0;
        for (int source = 0; source < targets.length; source++) {
            int[] own = IntStream.of(asked.of(source)).sorted().toArray();
            if (own.length == 0 || own[0] < 0 || own[own.length - 1] >= targets.length) {
                throw new IllegalArgumentException(
                        "host %d needs targets from 0 to %d".formatted(source, targets.length - 1));
            }
            total += own.length;
            if (total > MAX_TARGETS) {
                throw new IllegalArgumentException("it lists over " + MAX_TARGETS + " targets in all");
            }
            targets[source] = own;
        }
        PatternExtension.Targets again = extension.fit(new ExtensionFabricView(network), arguments);
        for (int source = targets.length - 1; source >= 0; source--) {
            if (!Arrays.equals(
                    targets[source], IntStream.of(again.of(source)).sorted().toArray())) {
                throw new ExtensionLoader.Unrepeatable(
                        "the targets of " + network.endpointNames().name(source) + " change");
            }
        }
        return targets;
    }

    private static int below(int[] sorted, int bound) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
