package dev.heddle.routing;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Types;
import dev.heddle.topology.FatTree;
import dev.heddle.value.Value;

/** Up a fat tree until the destination lies below, then down the only way. */
final class NearestCommonAncestor implements Routing {
    private static final Parameter<Boolean> ADAPTIVE = Parameter.of(
            "adaptive",
            Types.FLAG,
            new Value.Flag(false),
            "Draws two up ports and takes the one with the smaller backlog.");

    static final Entry<RoutingAlgorithm> ENTRY = Entry.of(
            "nearest_common_ancestor",
            "On a fat tree: random up ports until the destination lies below, then down.",
            arguments -> (terrain, site) -> new NearestCommonAncestor(
                    terrain.require(FatTree.class, "a fat tree", site), terrain, arguments.get(ADAPTIVE)),
            ADAPTIVE);

    private final int arity;
    private final boolean adaptive;
    private final ChannelRange anyChannel;
    private final Subtree[] subtrees;

    /** The hosts below a switch: {@code first} to {@code end - 1}, {@code span} behind each down port. */
    private record Subtree(int first, int end, int span) {}

    NearestCommonAncestor(FatTree tree, Terrain terrain, boolean adaptive) {
        this.arity = tree.arity();
        this.adaptive = adaptive;
        anyChannel = terrain.allChannels();
        subtrees = new Subtree[terrain.network().switches()];
        for (int s = 0; s < subtrees.length; s++) {
            int tier = tree.tier(s);
            int span = tree.span(tier);
            int hosts = span * tree.downPorts(tier);
            int first = (s - tier * tree.tierSize()) / span * hosts;
            subtrees[s] = new Subtree(first, first + hosts, span);
        }
    }

    @Override
    public void route(Hop hop) {
        Subtree below = subtrees[hop.switchId()];
        int destination = hop.destination();
        boolean descending = destination >= below.first() && destination < below.end();
        hop.offer(descending ? (destination - below.first()) / below.span() : upPort(hop), anyChannel);
    }

    private int upPort(Hop hop) {
        int port = arity + hop.draw(arity);
        if (!adaptive) {
            return port;
        }
        int rival = arity + hop.draw(arity);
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
}
