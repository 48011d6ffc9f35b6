package dev.heddle.routing;

import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Distances;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import java.util.Locale;

/**
 * What a routing is fitted to.
 *
 * @param prefersTables whether the switches forward by destination, as InfiniBand's do
 */
public record Terrain(Topology topology, Network network, LinkLatency latency, int channels, boolean prefersTables) {
    private static final long MAX_TABLE_ENTRIES = 1L << 28;
    /** The topology, if it is of the kind that a routing needs. */
    <T extends Topology> T require(Class<T> kind, String needs, Site site) {
        if (!kind.isInstance(topology)) {
            throw mismatch(needs, site);
        }
        return kind.cast(topology);
    }

    static Rejected mismatch(String needs, Site site) {
        return site.reject(
                Rule.ROUTING_MISMATCH,
                "this routing needs " + needs,
                "`auto`, `up_down` and `shortest_path` fit any topology");
    }

    void requireChannels(int least, Site site) {
        if (channels < least) {
            throw site.reject(
                    Rule.TOO_FEW_CHANNELS,
                    "this routing needs %d virtual channels here, but the switches have %d".formatted(least, channels),
                    "write `switches { channels = " + least + " }`");
        }
    }

    /** Refuses a table with an entry for each switch and each of so many destinations, if it is too large. */
    void requireTable(int destinations, String noun, Site site) {
        if (!holdsTable(destinations)) {
            throw site.reject(
                    Rule.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "this routing needs a table of %,d switches by %,d %s; the limit is %,d entries",
                            network.switches(),
                            destinations,
                            noun,
                            MAX_TABLE_ENTRIES),
                    "a generated topology's own routing needs no table");
        }
    }

    boolean holdsTable(int destinations) {
        return (long) network.switches() * destinations <= MAX_TABLE_ENTRIES;
    }

    /** Within each connected part. */
    Distances distances() {
        return topology.distances(network);
    }

    ChannelRange allChannels() {
        return ChannelRange.all(channels);
    }
}
