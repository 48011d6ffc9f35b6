package dev.heddle.routing.grid;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.generator.Butterfly;
import java.util.stream.IntStream;

/** The one path through a butterfly: each stage reads one digit of the destination, the highest first. */
public final class DestinationTagRouting implements Routing {
    public static final CatalogEntry<RoutingAlgorithm> ENTRY = CatalogEntry.of(
            "destination_tag",
            "On a butterfly or crossbar, each stage picks its port by one digit of the destination. Every packet passes all stages.",
            arguments -> DestinationTagRouting::new);

    private final Butterfly butterfly;
    private final int perStage;
    private final int[] hostsPerDigit;
    private final ChannelRange anyChannel;

    public DestinationTagRouting(RoutingContext context, ProblemSite site) {
        butterfly = context.require(Butterfly.class, "a butterfly or crossbar", site);
        perStage = butterfly.perStage();
        hostsPerDigit = IntStream.range(0, butterfly.stages() - 1)
                .map(stage -> butterfly.radix() * butterfly.digitValue(stage))
                .toArray();
        anyChannel = context.allChannels();
    }

    @Override
    public void route(Hop hop) {
        int stage = hop.switchId() / perStage;
        boolean isLast = butterfly.stages() == 1 || (stage == 0 && !hop.entering());
        hop.offer(
                isLast
                        ? hop.destination() % butterfly.radix()
                        : butterfly.firstForwardPort(stage)
                                + hop.destination() / hostsPerDigit[stage] % butterfly.radix(),
                anyChannel);
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return true;
    }
}
