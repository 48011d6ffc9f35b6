package dev.heddle.routing;

import dev.heddle.topology.Network;
import java.util.stream.IntStream;

/** A routing between switches: at the destination's own switch, a packet leaves on any channel. */
public abstract class InterSwitchRouting implements Routing {
    public final ChannelRange anyChannel;
    private final int[] switchOfEndpoint;
    private final int[] exitPort;

    public InterSwitchRouting(RoutingContext context) {
        Network network = context.network();
        anyChannel = context.allChannels();
        switchOfEndpoint = IntStream.range(0, network.endpoints())
                .map(network::switchOfEndpoint)
                .toArray();
        exitPort =
                IntStream.range(0, network.endpoints()).map(network::exitPort).toArray();
    }

    @Override
    public final void route(Hop hop) {
        int target = switchOfEndpoint[hop.destination()];
        if (target == hop.switchId()) {
            hop.offer(exitPort[hop.destination()], anyChannel);
        } else {
            routeTowards(target, hop);
        }
    }

    /** The target is another switch. */
    public abstract void routeTowards(int target, Hop hop);

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return true;
    }
}
