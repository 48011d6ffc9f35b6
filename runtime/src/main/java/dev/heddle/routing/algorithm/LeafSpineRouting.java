package dev.heddle.routing.algorithm;

import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingContext;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.LeafSpine;

/**
 * The shortest paths of a {@link LeafSpine}, by arithmetic alone. As {@code nearest_common_ancestor}, it draws among the up
 * ports and among parallel links. For tables, it chooses by the destination.
 */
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
        hop.offer(
                here == leaf
                        ? network.exitPort(hop.destination())
                        : NearestCommonAncestorRouting.drawPort(
                                hop, firstPort(here, leaf), portCount(here, leaf), adaptive),
                anyChannel);
    }

    /**
     * The D-mod-k rule, for any switch but the endpoint's leaf. Consecutive hosts are reached over different uplinks of a
     * leaf, and consecutive leaves over different uplinks of a spine. So in a full tree, no two flows of a shift share a link.
     */
    int portByDestination(int here, int endpoint) {
        int leaf = network.switchOfEndpoint(endpoint);
        int key = here < leaves || isAbove(here, leaf) ? network.hostOf(endpoint) : leaf;
        return firstPort(here, leaf) + key % portCount(here, leaf);
    }

    private boolean isAbove(int spine, int leaf) {
        return spine < firstCore && (spine - leaves) / spinesPerPod == leaf / leavesPerPod;
    }

    /** Of the consecutive ports that lead from a switch towards another leaf. */
    private int firstPort(int here, int leaf) {
        if (here >= firstCore) {
            return leaf / leavesPerPod * linksPerCore;
        }
        return here >= leaves && isAbove(here, leaf)
                ? leaf % leavesPerPod * linksPerSpine
                : ports - portCount(here, leaf);
    }

    private int portCount(int here, int leaf) {
        if (here >= firstCore) {
            return linksPerCore;
        }
        return here < leaves ? leafUplinks : isAbove(here, leaf) ? linksPerSpine : spineUplinks;
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return true;
    }

    @Override
    public boolean isAdaptive() {
        return adaptive;
    }

    @Override
    public boolean routesBySwitch() {
        return true;
    }
}
