package dev.heddle.interop.opensm;

import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.stream.IntStream;

/** Whether the engine updn finds a root by itself. See {@code updn_find_root_nodes_by_min_hop} in {@code osm_ucast_updn.c}. */
final class UpdnRoots {
    private static final double MOST = 0.9;
    private static final double FEW = 0.05;

    private UpdnRoots() {}

    /** A root has over 90% of the hosts at one distance, and at most 5% at each other. Costs O(switches * ports). */
    static boolean canBeGuessed(Network network) {
        int[] hosts = network.hostsPerSwitch();
        int all = IntStream.of(hosts).sum();
        return IntStream.range(0, hosts.length).anyMatch(root -> {
            int[] distances = SwitchTiers.from(network, s -> s == root);
            int[] atDistance = new int[hosts.length];
            IntStream.range(0, hosts.length)
                    .filter(s -> distances[s] != Network.NONE)
                    .forEach(s -> atDistance[distances[s]] += hosts[s]);
            return IntStream.of(atDistance).anyMatch(count -> count > all * MOST)
                    && IntStream.of(atDistance)
                                    .filter(count -> count > all * FEW)
                                    .count()
                            == 1;
        });
    }
}
