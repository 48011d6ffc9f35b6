package dev.heddle.routing.algorithm;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingContext;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.LeafSpine;

/** {@code nearest_common_ancestor} on a {@link LeafSpine}, by arithmetic alone. Parallel links are drawn like up ports. */
final class LeafSpineRouting implements Routing {
    private final Network network;
    private final boolean adaptive;
    private final ChannelRange anyChannel;
    private final int ports;
    private final int leaves;
    private final int leafUplinks;
    private final int leavesPerPod;
    private final int spinesPerPod;
    private final int spineUplinks;
    private final int linksPerSpine;
    private final int linksPerCore;
    private final int firstCore;

    LeafSpineRouting(LeafSpine cluster, RoutingContext context, boolean adaptive) {
        this.adaptive = adaptive;
        network = context.network();
        anyChannel = context.allChannels();
        ports = cluster.ports();
        leaves = cluster.leaves();
        leafUplinks = cluster.uplinks();
        leavesPerPod = cluster.leavesPerPod();
        spinesPerPod = cluster.spinesPerPod();
        spineUplinks = cluster.spineUplinks();
        linksPerSpine = cluster.linksPerSpine();
        linksPerCore = cluster.linksPerCore();
        firstCore = leaves + cluster.pods() * spinesPerPod;
    }

    @Override
    public void route(Hop hop) {
        int here = hop.switchId();
        int leaf = network.switchOfEndpoint(hop.destination());
        int pod = leaf / leavesPerPod;
        if (here == leaf) {
            hop.offer(network.exitPort(hop.destination()), anyChannel);
        } else if (here < leaves) {
            offerOneOf(hop, ports - leafUplinks, leafUplinks);
        } else if (here >= firstCore) {
            offerOneOf(hop, pod * linksPerCore, linksPerCore);
        } else if ((here - leaves) / spinesPerPod == pod) {
            offerOneOf(hop, leaf % leavesPerPod * linksPerSpine, linksPerSpine);
        } else {
            offerOneOf(hop, ports - spineUplinks, spineUplinks);
        }
    }

    private void offerOneOf(Hop hop, int first, int count) {
        hop.offer(NearestCommonAncestorRouting.drawPort(hop, first, count, adaptive), anyChannel);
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
