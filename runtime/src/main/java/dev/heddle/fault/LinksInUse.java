package dev.heddle.fault;

import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.routing.analysis.TrafficMatrix;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which links the routes between some pairs of endpoints may take, as far as a walk within its budget has found. */
public final class LinksInUse {
    private static final long WALK_BUDGET = 5_000_000;

    private final double[] pairs;
    private final boolean incomplete;

    public LinksInUse(Network network, Routing routing, ConnectedComponents joined) {
        RouteWalker walker = new RouteWalker(network, routing, WALK_BUDGET);
        TrafficMatrix allPairs = new TrafficMatrix(network);
        IntStream.of(network.endpointsBySwitch())
                .filter(endpoint -> joined.joinsHosts(endpoint, endpoint))
                .boxed()
                .collect(Collectors.groupingBy(
                        endpoint -> joined.ofSwitch(network.switchOfEndpoint(endpoint)),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(part -> part.stream().mapToInt(Integer::intValue).toArray())
                .forEach(part -> allPairs.add(part, source -> 1, part, i -> 1));
        pairs = walker.loads(allPairs, true);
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
