package dev.heddle.routing;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import java.util.Locale;
import java.util.Map;

/**
 * What a routing is fitted to.
 * @param buffer of one channel, in the unit of {@link Hop#backlog}
 * @param prefersTables whether the switches forward by destination, as InfiniBand's do
 * @param lmc each endpoint has 2 to the power of this many LIDs
 * @param levels the number of each service level, by its name
 */
public record RoutingContext(
        Topology topology,
        Network network,
        LinkLatency latency,
        int channels,
        int buffer,
        boolean prefersTables,
        int lmc,
        Map<String, Integer> levels) {
    private static final long MAX_TABLE_ENTRIES = 1L << 28;

    /** With one address for each endpoint, and no service levels. */
    public RoutingContext(
            Topology topology, Network network, LinkLatency latency, int channels, int buffer, boolean prefersTables) {
        this(topology, network, latency, channels, buffer, prefersTables, 0, Map.of());
    }

    public RoutingContext withChannels(int fewer) {
        return new RoutingContext(topology, network, latency, fewer, buffer, prefersTables, lmc, levels);
    }

    public RoutingContext withLevels(Map<String, Integer> numbers) {
        return new RoutingContext(topology, network, latency, channels, buffer, prefersTables, lmc, numbers);
    }

    /** The topology, if it is of the kind that a routing needs. */
    public <T extends Topology> T require(Class<T> kind, String needs, ProblemSite site) {
        if (!kind.isInstance(topology)) {
            throw mismatch(needs, site);
        }
        return kind.cast(topology);
    }

    public static RejectedException mismatch(String needs, ProblemSite site) {
        return site.reject(
                Rule.ROUTING_MISMATCH,
                "this routing needs " + needs,
                "`auto`, `up_down` and `shortest_path` fit any topology");
    }

    public void requireChannels(int least, ProblemSite site) {
        if (channels < least) {
            throw site.reject(
                    Rule.TOO_FEW_CHANNELS,
                    "this routing needs %d virtual channels here, but the switches have %d".formatted(least, channels),
                    "write `switches { channels = " + least + " }`");
        }
    }

    /** Refuses a table with an entry for each switch and each of so many destinations, if it is too large. */
    public void requireTable(int destinations, String noun, ProblemSite site) {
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

    public boolean holdsTable(int destinations) {
        return (long) network.switches() * destinations <= MAX_TABLE_ENTRIES;
    }

    /** One of so many equal ways: by the destination where switches forward by tables, and otherwise at random. */
    public int spread(Hop hop, int ways) {
        return ways == 1 ? 0 : prefersTables ? (hop.destination() + hop.switchId()) % ways : hop.draw(ways);
    }

    public void requireFlits(ProblemSite site) {
        if (prefersTables) {
            throw mismatch("a flit fabric, one without `standard`", site);
        }
    }

    /** Within each connected part. */
    public SwitchDistances distances() {
        return topology.distances(network);
    }

    public ChannelRange allChannels() {
        return ChannelRange.all(channels);
    }
}
