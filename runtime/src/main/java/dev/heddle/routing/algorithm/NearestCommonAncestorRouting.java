package dev.heddle.routing.algorithm;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.FatTree;
import dev.heddle.topology.generator.LeafSpine;
import dev.heddle.value.Value;

/** Up a fat tree until the destination lies below, then down the only way. */
final class NearestCommonAncestorRouting implements Routing {
    private static final Parameter<Boolean> ADAPTIVE = Parameter.of(
            "adaptive",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "Draws two up ports and takes the one with the smaller backlog, as BookSim does. The routing `adaptive` weighs all ports, and carries more.");

    static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "nearest_common_ancestor",
            "On a `fat_tree` or `leaf_spine`: random up ports until the destination lies below, then down.",
            arguments -> (context, site) -> fit(context, arguments.get(ADAPTIVE), site),
            ADAPTIVE);

    private final int arity;
    private final boolean adaptive;
    private final ChannelRange anyChannel;
    private final Subtree[] subtrees;

    /** The hosts below a switch: {@code first} to {@code end - 1}, {@code span} behind each down port. */
    private record Subtree(int first, int end, int span) {}

    private NearestCommonAncestorRouting(FatTree tree, RoutingContext context, boolean adaptive) {
        this.arity = tree.arity();
        this.adaptive = adaptive;
        anyChannel = context.allChannels();
        subtrees = new Subtree[context.network().switches()];
        for (int s = 0; s < subtrees.length; s++) {
            int tier = tree.tier(s);
            int span = tree.span(tier);
            int hosts = span * tree.downPorts(tier);
            int first = (s - tier * tree.tierSize()) / span * hosts;
            subtrees[s] = new Subtree(first, first + hosts, span);
        }
    }

    static Routing fit(RoutingContext context, boolean adaptive, ProblemSite site) {
        return context.topology() instanceof LeafSpine cluster
                ? new LeafSpineRouting(cluster, context, adaptive)
                : new NearestCommonAncestorRouting(
                        context.require(FatTree.class, "a fat tree", site), context, adaptive);
    }

    @Override
    public void route(Hop hop) {
        Subtree below = subtrees[hop.switchId()];
        int destination = hop.destination();
        boolean descending = destination >= below.first() && destination < below.end();
        hop.offer(
                descending ? (destination - below.first()) / below.span() : drawPort(hop, arity, arity, adaptive),
                anyChannel);
    }

    /** One of so many consecutive ports. */
    static int drawPort(Hop hop, int first, int count, boolean adaptive) {
        int port = first + hop.draw(count);
        if (!adaptive) {
            return port;
        }
        int rival = first + hop.draw(count);
        return hop.backlog(rival) < hop.backlog(port) ? rival : port;
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return true;
    }

    @Override
    public boolean isAdaptive() {
        return adaptive;
    }

    @Override
    public boolean routesBySwitch() {
        return true;
    }
}
