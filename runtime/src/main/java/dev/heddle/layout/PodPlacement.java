package dev.heddle.layout;

import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills racks as evenly as {@code by_group} does, but keeps the pods of a tree together. A <em>pod</em> is a part that stays
 * connected without the top tier. One that fits no rack is taken apart in the same way. Costs O(tiers * ports + pods * racks).
 */
final class PodPlacement {
    private static final int LEAST_TIERS = 3;
    private static final int MOST_TIERS = 20;

    private final Network network;
    private final int[] tiers;
    private final int[] room;
    private final int[] rackOfSwitch;
    /** By tier, the parts of the network without that tier and those above it. */
    private final List<ConnectedComponents> partsBelow;

    private int firstWithRoom;

    private PodPlacement(Network network, int[] evenly, int racks) {
        this.network = network;
        tiers = SwitchTiers.of(network);
        room = new int[racks];
        IntStream.of(evenly).forEach(rack -> room[rack]++);
        rackOfSwitch = new int[evenly.length];
        partsBelow = IntStream.rangeClosed(0, IntStream.of(tiers).max().orElseThrow())
                .mapToObj(this::partsBelow)
                .toList();
    }

    /** Whether a network is a tree with pods: it has three to twenty tiers, and no link stays within one. */
    static boolean hasPods(Network network) {
        int[] tiers = SwitchTiers.of(network);
        IntSummaryStatistics range = IntStream.of(tiers).summaryStatistics();
        return range.getMin() == 0
                && range.getMax() + 1 >= LEAST_TIERS
                && range.getMax() < MOST_TIERS
                && network.interSwitchLinks()
                        .allMatch(port -> tiers[network.switchOf(port)] != tiers[network.neighbour(port)]);
    }

    /** The rack of each switch. Each rack gets as many as in the given placement. */
    static int[] of(Network network, int[] evenly, int racks) {
        if (!hasPods(network)) {
            return evenly;
        }
        PodPlacement placement = new PodPlacement(network, evenly, racks);
        placement.takeApart(IntStream.range(0, network.switches()).boxed().toList(), placement.partsBelow.size() - 1);
        return placement.rackOfSwitch;
    }

    private ConnectedComponents partsBelow(int tier) {
        return new ConnectedComponents(network.without(network.linkedPorts()
                .filter(port -> network.joinsSwitches(port)
                        && Math.max(tiers[network.switchOf(port)], tiers[network.neighbour(port)]) >= tier)));
    }

    /** The switches of the top tier come last, and fill the room that the pods have left. */
    private void takeApart(List<Integer> switches, int top) {
        switches.stream()
                .filter(s -> tiers[s] < top)
                .collect(Collectors.groupingBy(partsBelow.get(top)::ofSwitch, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(pod -> {
                    if (!placeTogether(pod)) {
                        takeApart(pod, top - 1);
                    }
                });
        switches.stream().filter(s -> tiers[s] == top).forEach(s -> placeTogether(List.of(s)));
    }

    private boolean placeTogether(List<Integer> switches) {
        while (room[firstWithRoom] == 0) {
            firstWithRoom++;
        }
        OptionalInt found = IntStream.range(firstWithRoom, room.length)
                .filter(rack -> room[rack] >= switches.size())
                .findFirst();
        found.ifPresent(rack -> {
            room[rack] -= switches.size();
            switches.forEach(s -> rackOfSwitch[s] = rack);
        });
        return found.isPresent();
    }
}
