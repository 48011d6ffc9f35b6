package dev.heddle.routing.detour;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Settings;
import dev.heddle.routing.GraphPaths;
import dev.heddle.routing.Hop;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;

/** UGAL-G (Kim, Dally, Scott and Abts, 2008): an ideal that no switch can build, and a bound for those that one can. */
public final class GlobalUgalRouting extends DragonflyDetours {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "ugal_global",
            "`ugal` on a dragonfly, where the first switch sees at once the flits that wait for each global link of its group. It needs four channels, and runs on one thread.",
            arguments -> (context, site) -> new GlobalUgalRouting(arguments, context, site),
            UgalRouting.BIAS);

    private final int bias;

    private GlobalUgalRouting(Settings arguments, RoutingContext context, ProblemSite site) {
        super(context, GraphPaths.split(context.channels(), LEGS, context, site), site);
        context.requireFlits(site);
        bias = UgalRouting.bias(arguments, context, context.channels(), LEGS, site);
    }

    @Override
    boolean staysMinimal(Hop hop, int via) {
        return globalQueue(hop, hop.destination()) <= 2L * globalQueue(hop, via) + bias;
    }

    private int globalQueue(Hop hop, int host) {
        int gateway = paths.gateway(hop.switchId(), host);
        return hop.queue(gateway, paths.port(gateway, host));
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
