package dev.heddle.traffic;

import dev.heddle.api.extension.PatternExtension;
import dev.heddle.catalog.Extensions;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.NetworkView;
import dev.heddle.topology.Topology;
import java.util.Map;
import java.util.stream.IntStream;

/** A user's pattern, asked once for each source. */
record ExtendedPattern(PatternExtension extension, Map<String, Double> arguments) implements TrafficPattern {
    private static final long MAX_TARGETS = 1 << 26;

    @Override
    public Destinations fit(Topology topology, Network network, Site site) {
        int[][] targets = Extensions.call(extension, () -> targets(network), Rule.PATTERN_MISMATCH, site);
        return new Destinations(
                (source, random) -> targets[source][random.nextInt(targets[source].length)],
                (source, destination) ->
                        (double) (below(targets[source], destination + 1) - below(targets[source], destination))
                                / targets[source].length);
    }

    /** Each source's, sorted. */
    private int[][] targets(Network network) {
        PatternExtension.Targets asked = extension.fit(new NetworkView(network), arguments);
        int[][] targets = new int[network.hosts()][];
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
