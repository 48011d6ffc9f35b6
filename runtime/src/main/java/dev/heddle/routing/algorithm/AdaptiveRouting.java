package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.DestinationTable;
import dev.heddle.routing.Hop;
import dev.heddle.routing.HopCounts;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.MultipathTable;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Offers every port that lies on a shortest up-then-down path, and leaves it to the switch to take the least loaded. No
 * path goes up after going down, so one channel is free of credit loops.
 *
 * <p>The levels that do not adapt take one of those ports for each destination. On a tree these are the routes of D-mod-k
 * (Zahavi, 2010).
 */
final class AdaptiveRouting extends InterSwitchRouting implements RecomputableRouting, MultipathTable {
    private static final Parameter<List<String>> LEVELS = Parameter.optional(
            "levels",
            ValueTypes.nonEmptyList(ValueTypes.NAME),
            "The service levels that are routed adaptively; all if left out. The others keep one fixed path for each destination, and so stay in order.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.<RoutingAlgorithm>of(
                    "adaptive",
                    "On any topology: for each packet, the least loaded of the ports on shortest up-then-down paths. It follows faults, and is free of deadlock with one channel.",
                    arguments -> (context, site) -> fit(context, arguments.find(LEVELS), site),
                    LEVELS)
            .withVariadicFirst();

    private static final int ALL_LEVELS = -1;

    private final RoutingContext context;
    private final Network network;
    private final Shape shape;
    private final UpDownPorts ports;
    private final HopCounts hopCounts;
    private final boolean afterFaults;

    /** One bit for each service level. */
    private final int adaptiveLevels;

    /**
     * Of the whole fabric, whatever has failed.
     *
     * @param place of each endpoint, counting switch by switch
     * @param strides by tier, how many consecutive places share a link to the tier above
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Shape(int[] tiers, int[] place, int[] strides) {
        static Shape of(Network network) {
            int[] tiers = IntStream.of(SwitchTiers.of(network))
                    .map(tier -> Math.max(0, tier))
                    .toArray();
            int[] place = new int[network.endpoints()];
            int[] bySwitch = network.endpointsBySwitch();
            IntStream.range(0, bySwitch.length).forEach(i -> place[bySwitch[i]] = i);
            long[] uplinks = new long[IntStream.of(tiers).max().orElse(0) + 1];
            for (int s = 0; s < tiers.length; s++) {
                int tier = tiers[s];
                uplinks[tier] = Math.max(
                        uplinks[tier],
                        network.linkedPorts(s)
                                .filter(port -> network.joinsSwitches(port) && tiers[network.neighbour(port)] > tier)
                                .count());
            }
            int[] strides = new int[uplinks.length];
            Arrays.setAll(
                    strides,
                    tier -> tier == 0 ? 1 : (int) Math.min(Network.MAX_NODES, strides[tier - 1] * uplinks[tier - 1]));
            return new Shape(tiers, place, strides);
        }
    }

    private AdaptiveRouting(RoutingContext context, Network network, Shape shape, int adaptiveLevels) {
        super(context);
        this.adaptiveLevels = adaptiveLevels;
        this.context = context;
        this.network = network;
        this.shape = shape;
        ports = new UpDownPorts(network, shape.tiers());
        hopCounts = new HopCounts(network);
        afterFaults = network != context.network();
    }

    private static Routing fit(RoutingContext context, Optional<List<String>> levels, ProblemSite site) {
        Network network = context.network();
        context.requireTable(
                (int) IntStream.of(network.hostsPerSwitch())
                        .filter(hosts -> hosts > 0)
                        .count(),
                "switches with hosts",
                site);
        return new AdaptiveRouting(
                context,
                network,
                Shape.of(network),
                levels.map(names -> bits(names, context.levels(), LEVELS.in(site)))
                        .orElse(ALL_LEVELS));
    }

    private static int bits(List<String> names, Map<String, Integer> numbers, ProblemSite site) {
        int bits = 0;
        for (String name : names) {
            Integer number = numbers.get(name);
            if (number == null) {
                throw site.reject(
                        Rule.UNKNOWN_NAME,
                        "there is no level `" + name + "`",
                        numbers.isEmpty()
                                ? "the fabric has no `qos`"
                                : Spelling.hint(name, new TreeSet<>(numbers.keySet())));
            }
            bits |= 1 << number;
        }
        return bits;
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        short[] ways = ports.towards(target)[hop.switchId()];
        if (ways.length == 0) {
            turnBack(target, hop);
        } else if (adaptiveLevels == ALL_LEVELS || adapts(hop.level())) {
            for (short port : ways) {
                offer(hop, port);
            }
        } else {
            offer(hop, ways[fixedWay(hop.switchId(), hop.destination(), ways)]);
        }
    }

    private boolean adapts(int level) {
        return level == Hop.ANY_LEVEL || (adaptiveLevels >> level & 1) != 0;
    }

    private int fixedWay(int here, int destination, short[] ways) {
        int tier = Math.min(shape.tiers()[here], shape.tiers()[network.neighbour(network.port(here, ways[0]))]);
        return shape.place()[destination] / shape.strides()[tier] % ways.length;
    }

    /** A fault has left the packet where no legal path begins. It goes one link nearer, and starts anew from there. */
    private void turnBack(int target, Hop hop) {
        char[] hops = hopCounts.to(target);
        for (int port = 0; port < network.radix(hop.switchId()); port++) {
            if (hopCounts.leadsNearer(network.port(hop.switchId(), port), hops)) {
                offer(hop, port);
            }
        }
        hop.note(SET_ASIDE_NEXT);
    }

    private void offer(Hop hop, int port) {
        hop.offerEqual(port, anyChannel, afterFaults);
    }

    @Override
    public RecomputableRouting on(Network remains) {
        return new AdaptiveRouting(context, remains, shape, adaptiveLevels);
    }

    @Override
    public short[][] portsTowards(int target) {
        return ports.towards(target);
    }

    @Override
    public Routing forLevel(int level) {
        return adapts(level) ? this : new FixedPaths();
    }

    /** What the levels that do not adapt follow. */
    private final class FixedPaths implements Routing, DestinationTable {
        @Override
        public int get(int switchId, int destination) {
            int target = network.switchOfEndpoint(destination);
            if (target == switchId) {
                return network.exitPort(destination);
            }
            short[] ways = ports.towards(target)[switchId];
            return ways.length == 0 ? Network.NONE : ways[fixedWay(switchId, destination, ways)];
        }

        @Override
        public void route(Hop hop) {
            hop.offer(get(hop.switchId(), hop.destination()), anyChannel);
        }

        @Override
        public boolean isDeadlockFreeByConstruction() {
            return true;
        }
    }

    @Override
    public boolean binds(int channel) {
        return true;
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }

    @Override
    public boolean routesBySwitch() {
        return adaptiveLevels == ALL_LEVELS;
    }

    @Override
    public int maxCandidates() {
        return IntStream.range(0, network.switches()).map(network::degree).max().orElse(0) + 1;
    }
}
