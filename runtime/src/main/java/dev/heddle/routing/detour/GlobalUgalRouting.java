package dev.heddle.routing.detour;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Settings;
import dev.heddle.routing.GraphPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;

/** UGAL-G (Kim, Dally, Scott and Abts, 2008): an ideal that no switch can build, and a bound for those that one can. */
public final class GlobalUgalRouting extends DragonflyDetours {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "ugal_global",
            "`ugal` on a dragonfly, where the first switch sees at once the flits that wait for every link of both paths, and compares their sums. It needs four channels, and runs on one thread.",
            arguments -> (context, site) -> new GlobalUgalRouting(arguments, context, site),
            UgalRouting.BIAS);

    private final Network network;
    private final int bias;

    private GlobalUgalRouting(Settings arguments, RoutingContext context, ProblemSite site) {
        super(context, GraphPaths.split(context.channels(), LEGS, context, site), site);
        context.requireFlits(site);
        network = context.network();
        bias = UgalRouting.bias(arguments, context, context.channels(), LEGS, site);
    }

    @Override
    boolean staysMinimal(Hop hop, int via) {
        int here = hop.switchId();
        return queues(hop, here, hop.destination())
                <= queues(hop, here, via) + queues(hop, paths.switchOf(via), hop.destination()) + bias;
    }

    /** Along the minimal path to a host's switch. */
    private long queues(Hop hop, int from, int host) {
        long flits = 0;
        for (int at = from; at != paths.switchOf(host); ) {
            int port = paths.port(at, host);
            flits += hop.queue(at, port);
            at = network.neighbour(network.port(at, port));
        }
        return flits;
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }

    @Override
    public boolean seesOtherSwitches() {
        return true;
    }
}
