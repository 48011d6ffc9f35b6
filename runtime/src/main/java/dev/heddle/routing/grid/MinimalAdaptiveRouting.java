package dev.heddle.routing.grid;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.MeshOrTorus;

/**
 * Duato's routing (1993) on a mesh or torus. Its escape is dimension order on the lowest channels; on a torus, a packet
 * that has yet to wrap round its ring escapes on channel 1.
 */
public final class MinimalAdaptiveRouting extends InterSwitchRouting {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "minimal_adaptive",
            "On a mesh or torus, takes any empty channel that leads nearer. While there is none, it may take one step in dimension order on an escape channel. A mesh keeps one channel for that, and a torus two.",
            arguments -> MinimalAdaptiveRouting::fit);

    private final CoordinateTable coordinates;
    private final boolean wraps;
    private final ChannelRange adaptive;
    private final ChannelRange[] escapes = {ChannelRange.only(0), ChannelRange.only(1)};

    private MinimalAdaptiveRouting(RoutingContext context, CoordinateTable coordinates, boolean wraps) {
        super(context);
        this.coordinates = coordinates;
        this.wraps = wraps;
        adaptive = new ChannelRange(wraps ? 2 : 1, context.channels() - 1);
    }

    private static Routing fit(RoutingContext context, ProblemSite site) {
        context.requireFlits(site);
        MinimalAdaptiveRouting routing = context.topology() instanceof MeshOrTorus grid
                ? new MinimalAdaptiveRouting(context, new CoordinateTable(grid.lattice()), grid.wraps())
                : new MinimalAdaptiveRouting(
                        context,
                        CoordinateTable.ofMesh(context)
                                .orElseThrow(() -> RoutingContext.mismatch("a mesh, torus or hypercube", site)),
                        false);
        context.requireChannels(routing.escapeChannels() + 1, site);
        return routing;
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        int here = hop.switchId();
        int first = coordinates.firstDifference(here, target);
        for (int d = first; d < coordinates.dimensions(); d++) {
            if (coordinates.of(here, d) != coordinates.of(target, d)) {
                hop.offer(port(hop, target, d, true), adaptive, Hop.PREFERRED, true);
            }
        }
        int port = port(hop, target, first, false);
        boolean willWrap = wraps && port != coordinates.meshPort(here, target, first);
        hop.offer(port, escapes[willWrap ? 1 : 0], Hop.LAST_RESORT, false);
    }

    /** At exactly half way round a ring, it draws a direction or else does not wrap. */
    private int port(Hop hop, int target, int dimension, boolean draws) {
        int advantage = coordinates.upwardAdvantage(
                coordinates.of(hop.switchId(), dimension), coordinates.of(target, dimension), dimension);
        return !wraps || (advantage == 0 && !draws)
                ? coordinates.meshPort(hop.switchId(), target, dimension)
                : MeshOrTorus.port(dimension, advantage == 0 ? hop.draw(2) == 0 : advantage > 0);
    }

    @Override
    public int escapeChannels() {
        return adaptive.first();
    }

    @Override
    public int maxCandidates() {
        return coordinates.dimensions() + 1;
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }
}
