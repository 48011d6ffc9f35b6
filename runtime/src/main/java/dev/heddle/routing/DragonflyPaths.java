package dev.heddle.routing;

import dev.heddle.topology.Network;
import dev.heddle.topology.generator.Dragonfly;
import java.util.stream.IntStream;

/** Minimal paths of a dragonfly (local, global, local), from tables linear in its size. */
public final class DragonflyPaths {
    private final Dragonfly dragonfly;
    private final Network network;
    private final int[] groupOf;
    private final int[] gatewayOfLink;

    public DragonflyPaths(Dragonfly dragonfly, Network network) {
        this.dragonfly = dragonfly;
        this.network = network;
        groupOf = IntStream.range(0, network.switches())
                .map(s -> s / dragonfly.groupSize())
                .toArray();
        gatewayOfLink = IntStream.range(0, dragonfly.groups())
                .map(link -> link / dragonfly.globalLinks())
                .toArray();
    }

    public int hosts() {
        return network.endpoints();
    }

    public int switchOf(int host) {
        // In a large fabric, a division takes less than a look into a table that is not in the cache.
        return host / dragonfly.hostsPerSwitch();
    }

    public boolean inGroupOf(int switchId, int host) {
        return groupOf[switchId] == groupOf[switchOf(host)];
    }

    public boolean isGlobal(int port) {
        return port >= dragonfly.firstGlobalPort();
    }

    /** The local port of the next minimal step towards a host. */
    public int port(int here, int host) {
        int target = switchOf(host);
        if (target == here) {
            return host - here * dragonfly.hostsPerSwitch();
        }
        int group = groupOf[here];
        int first = group * dragonfly.groupSize();
        if (group == groupOf[target]) {
            return dragonfly.portWithinGroup(here - first, target - first);
        }
        int link = Dragonfly.rankAmongOthers(group, groupOf[target]);
        int gateway = gatewayOfLink[link];
        return gateway == here - first
                ? dragonfly.firstGlobalPort() + link - gateway * dragonfly.globalLinks()
                : dragonfly.portWithinGroup(here - first, gateway);
    }
}
