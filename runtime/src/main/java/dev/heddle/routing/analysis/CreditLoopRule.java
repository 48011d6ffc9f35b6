package dev.heddle.routing.analysis;

import static java.util.stream.Collectors.joining;

import dev.heddle.routing.Channel;
import dev.heddle.routing.Routing;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import java.util.List;

/** Finds a routing whose channels can wait on each other: worth studying on a flit fabric, an error on a real one. */
public final class CreditLoopRule {
    private static final int MAX_SHOWN = 16;
    private static final String HINT = "`routing = auto` is always free of deadlock";

    private CreditLoopRule() {}

    public static Routing check(Network network, Routing routing, boolean isError, ProblemSite site) {
        if (routing.isDeadlockFreeByConstruction()) {
            return routing;
        }
        CreditLoopSearch search = new CreditLoopSearch(network, routing);
        List<Channel> cycle = search.find();
        if (!cycle.isEmpty()) {
            String message = describe(cycle, network);
            if (isError) {
                throw site.reject(Rule.CREDIT_LOOP, message, HINT);
            }
            site.report(Rule.CREDIT_LOOP, message, HINT);
        } else if (search.gaveUp()) {
            site.report(
                    Rule.UNCHECKED,
                    "this routing is not free of deadlock by construction, and the fabric is too large to search all its routes",
                    HINT);
        }
        return routing;
    }

    public static String describe(List<Channel> cycle, Network network) {
        String shown = cycle.stream()
                .limit(MAX_SHOWN)
                .map(channel -> channel.name(network))
                .collect(joining(", ", "", cycle.size() > MAX_SHOWN ? ", ..." : ""));
        return "this routing can deadlock: %d channels wait on each other in a cycle: %s"
                .formatted(cycle.size(), shown);
    }
}
