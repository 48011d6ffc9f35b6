package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.HopCounts;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Fully adaptive minimal routing over an up/down escape network on channel 0 (Silla and Duato, 2000). A packet never
 * leaves the escape network and takes only empty channels, so every head can reach channels that are free of cycles.
 */
final class FaultTolerantRouting extends InterSwitchRouting implements RecomputableRouting {
    private static final int MOST_USUAL_PATIENCE = 256;

    private static final Parameter<Integer> PATIENCE = Parameter.optional(
            "patience",
            QuantityTypes.count(0, 1_000_000, Unit.CYCLES),
            "On a flit fabric: how long a head waits for an adaptive channel before it asks for the escape channel. If left out, 4 cycles times the square of the channels, and at most 256.");

    private static final Parameter<Boolean> RESERVE = Parameter.of(
            "reserve",
            ValueTypes.FLAG,
            new Value.Flag(true),
            "Keeps some adaptive channels for packets that are near their destination, and the last free one from new packets. Without it, the adaptive channels can lock at overload, and throughput collapses.");
    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "fault_tolerant",
            "On any topology: any shortest path on channels 1 and up, and up*/down* on channel 0 for a packet that finds those taken. It follows faults, and is free of deadlock throughout.",
            arguments -> (context, site) -> fit(context, arguments.find(PATIENCE), arguments.get(RESERVE), site),
            PATIENCE,
            RESERVE);

    private static final ChannelRange ESCAPE = ChannelRange.only(0);

    private final RoutingContext context;
    private final Network network;
    private final Options options;

    /** Of the whole fabric, whatever has failed. */
    private final int[] tiers;

    private final ChannelRange adaptive;
    private final HopCounts hopCounts;
    private final UpDownRouting upDown;
    /** By target, once asked for: each switch's local port on the escape network. */
    private final AtomicReferenceArray<short[]> escapePorts;

    private record Options(int patience, boolean reserves) {}

    private FaultTolerantRouting(RoutingContext context, Network network, Options options, int[] tiers) {
        super(context);
        this.context = context;
        this.network = network;
        this.options = options;
        this.tiers = tiers;
        adaptive = new ChannelRange(1, context.channels() - 1);
        hopCounts = new HopCounts(network);
        upDown = new UpDownRouting(network, new int[0]);
        escapePorts = new AtomicReferenceArray<>(network.switches());
    }

    /** The fewer the channels, the more often the adaptive ones lock, and the more of the fabric the escape is. */
    static Routing fit(RoutingContext context, Optional<Integer> patience, boolean reserves, ProblemSite site) {
        context.requireChannels(2, site);
        context.requireTable(context.network().switches(), "switches", site);
        int usual = Math.min(MOST_USUAL_PATIENCE, 4 * context.channels() * context.channels());
        return new FaultTolerantRouting(
                context,
                context.network(),
                new Options(patience.orElse(usual), reserves),
                SwitchTiers.of(context.network()));
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        int here = hop.switchId();
        boolean escaped = !hop.entering() && binds(hop.inputChannel());
        if (!escaped) {
            char[] hops = hopCounts.to(target);
            for (int port = 0; port < network.radix(here); port++) {
                if (hopCounts.leadsNearer(network.port(here, port), hops)) {
                    offerAdaptive(hop, port, target, hops[here]);
                }
            }
        }
        hop.offer(escapePorts(target)[here], ESCAPE, Hop.LAST_RESORT, true);
    }

    /** A packet's grade is the links that it has left after this one, and one more if it is new. Paths between tiers seldom form cycles. */
    private void offerAdaptive(Hop hop, int port, int target, int linksLeft) {
        int here = hop.switchId();
        if (options.reserves() && tiers[here] == tiers[network.neighbour(network.port(here, port))]) {
            hop.offerGraded(
                    port, adaptive, hop.entering() ? linksLeft : linksLeft - 1, hopCounts.farthestFrom(target) + 1);
        } else {
            hop.offer(port, adaptive, Hop.PREFERRED, true);
        }
    }

    /** Equally short ways are spread by the target's number. */
    private short[] escapePorts(int target) {
        short[] ports = escapePorts.get(target);
        if (ports == null) {
            IntPredicate allowed = upDown.descent(target).allowed();
            ports = new short[network.switches()];
            short[] ways = new short[Network.MAX_RADIX];
            for (int s = 0; s < ports.length; s++) {
                int count = 0;
                for (int port = network.port(s, 0); port < network.port(s + 1, 0); port++) {
                    ways[count] = (short) network.localPort(port);
                    count += network.neighbour(port) != Network.NONE && allowed.test(port) ? 1 : 0;
                }
                ports[s] = ways[(target + s) % Math.max(1, count)];
            }
            escapePorts.set(target, ports);
        }
        return ports;
    }

    @Override
    public RecomputableRouting on(Network remains) {
        return new FaultTolerantRouting(context, remains, options, tiers);
    }

    @Override
    public boolean binds(int channel) {
        return channel == ESCAPE.first();
    }

    @Override
    public int classes() {
        return 2;
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }

    @Override
    public int maxCandidates() {
        return IntStream.range(0, network.switches()).map(network::radix).max().orElse(0) + 1;
    }

    @Override
    public int patience() {
        return options.patience();
    }

    @Override
    public boolean routesBySwitch() {
        return true;
    }
}
