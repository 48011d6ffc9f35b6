package dev.heddle.fault;

import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.stream.IntStream;

/** Which links the routes between some pairs of hosts may take, as far as a walk within its budget has found. */
public final class LinksInUse {
    private static final long WALK_BUDGET = 5_000_000;

    private final double[] pairs;
    private final boolean incomplete;

    public LinksInUse(Network network, Routing routing, ConnectedComponents joined) {
        RouteWalker walker = new RouteWalker(network, routing, WALK_BUDGET);
        pairs = walker.loads(
                IntStream.range(0, network.hosts()).toArray(),
                (source, destination) -> joined.joinsHosts(source, destination) ? 1 : 0,
                true);
        incomplete = walker.gaveUp();
    }

    public boolean uses(int port) {
        return pairs[port] > 0;
    }

    public void warnIfIncomplete(ProblemSite site) {
        if (incomplete) {
            site.report(
                    Rule.UNCHECKED,
                    "this routing cannot go round a failed link, and the fabric is too large to find all routes that use one",
                    "packets that meet a failed link are dropped");
        }
    }
}
