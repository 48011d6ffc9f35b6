package dev.heddle.diagram;

import com.google.common.collect.Lists;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The nodes of a network that one box stands for.
 *
 * @param count of switches, or of hosts
 * @param nodes switches, or the endpoints of the hosts
 */
record NodeGroup(String firstName, int count, boolean isHost, List<Integer> nodes) {
    static NodeGroup ofSwitch(Network network, int switchId) {
        return new NodeGroup(network.name(switchId), 1, false, List.of(switchId));
    }

    static NodeGroup ofHost(Network network, int host) {
        return new NodeGroup(
                network.hostNames().name(host),
                1,
                true,
                network.endpointNames()
                        .of(host)
                        .mapToObj(endpoint -> network.switches() + endpoint)
                        .toList());
    }

    static List<NodeGroup> ofSwitches(Network network, IntStream switches) {
        return switches.mapToObj(s -> ofSwitch(network, s)).toList();
    }

    static NodeGroup joined(List<NodeGroup> parts) {
        return new NodeGroup(
                parts.get(0).firstName,
                parts.stream().mapToInt(NodeGroup::count).sum(),
                parts.get(0).isHost,
                parts.stream().flatMap(part -> part.nodes.stream()).toList());
    }

    /** At most so many runs of consecutive groups. Equal runs are preferred, since they follow the pods of a tree. */
    static List<NodeGroup> folded(List<NodeGroup> groups, int most) {
        int least = (groups.size() - 1) / most + 1;
        int length = IntStream.rangeClosed(least, 2 * least)
                .filter(run -> groups.size() % run == 0)
                .findFirst()
                .orElse(least);
        return Lists.partition(groups, length).stream().map(NodeGroup::joined).toList();
    }

    String counted() {
        return String.format(
                Locale.ROOT,
                "%,d %s",
                count,
                isHost ? count == 1 ? "host" : "hosts" : count == 1 ? "switch" : "switches");
    }

    String caption() {
        return count == 1 ? firstName : counted();
    }

    /** Where there is room for a number only. */
    String shortCaption() {
        return count == 1 ? String.valueOf(nodes.get(0)) : "×" + count;
    }

    String description() {
        return count == 1 ? firstName : counted() + ", from " + firstName;
    }
}
