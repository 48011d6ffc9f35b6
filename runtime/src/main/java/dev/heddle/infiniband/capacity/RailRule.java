package dev.heddle.infiniband.capacity;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the machines whose rails are cabled unlike the others'. Machines that have each port on the same switch form a
 * group. A group is suspect if a far larger one shares a switch with it, so any regular design passes, whether it gives
 * each rail its own leaves or not.
 */
final class RailRule {
    /** A group of several machines is suspect only beside one that is so many times as large. */
    private static final int MAJORITY = 4;

    private final Network network;
    private final Map<Integer, List<Group>> groupsOnSwitch = new HashMap<>();

    /** The machines that have the same switch behind each port. */
    private record Group(NavigableMap<Integer, Integer> switchOfPort, List<Integer> hosts) {
        long sharedSwitches(Group other) {
            return switchOfPort.values().stream()
                    .filter(other.switchOfPort::containsValue)
                    .count();
        }

        /** A machine with half as many rails, or twice as many, is of another kind: a storage or management server. */
        boolean outweighs(Group other) {
            int rails = switchOfPort.size();
            int otherRails = other.switchOfPort.size();
            return (other.hosts.size() == 1 || hosts.size() >= MAJORITY * other.hosts.size())
                    && 2 * Math.min(rails, otherRails) > Math.max(rails, otherRails);
        }
    }

    private RailRule(Network network) {
        this.network = network;
    }

    /** The site is that of a wired fabric. */
    static void check(Network network, ProblemSite fabric) {
        RailRule rule = new RailRule(network);
        List<Group> groups = IntStream.range(0, network.hosts())
                .filter(host -> network.endpointNames().count(host) > 1)
                .boxed()
                .collect(Collectors.groupingBy(rule::switchOfPort, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Group(group.getKey(), group.getValue()))
                .toList();
        groups.stream().filter(group -> group.hosts().size() > 1).forEach(rule::index);
        for (Group group : groups) {
            rule.usualFor(group)
                    .ifPresent(usual -> group.hosts().forEach(host -> rule.report(host, group, usual, fabric)));
        }
    }

    private IntStream ports(int host) {
        return network.endpointNames().of(host).map(network::endpointPort);
    }

    private NavigableMap<Integer, Integer> switchOfPort(int host) {
        NavigableMap<Integer, Integer> switches = new TreeMap<>();
        ports(host).forEach(port -> switches.put(network.portNumber(port), network.neighbour(port)));
        return switches;
    }

    private void index(Group group) {
        group.switchOfPort().values().stream()
                .distinct()
                .forEach(s -> groupsOnSwitch
                        .computeIfAbsent(s, any -> new ArrayList<>())
                        .add(group));
    }

    private Optional<Group> usualFor(Group group) {
        return group.switchOfPort().values().stream()
                .distinct()
                .flatMap(s -> groupsOnSwitch.getOrDefault(s, List.of()).stream())
                .filter(other -> other.outweighs(group))
                .max(Comparator.comparingLong(group::sharedSwitches)
                        .thenComparingInt(other -> other.hosts().size()));
    }

    private void report(int host, Group own, Group usual, ProblemSite fabric) {
        List<Integer> differing = Stream.of(own, usual)
                .flatMap(group -> group.switchOfPort().keySet().stream())
                .distinct()
                .sorted()
                .filter(port -> !Objects.equals(
                        own.switchOfPort().get(port), usual.switchOfPort().get(port)))
                .toList();
        int shown = ports(host)
                .filter(port -> differing.contains(network.portNumber(port)))
                .findFirst()
                .orElse(network.endpointPort(network.firstEndpoint(host)));
        WiredTopology.CABLES
                .in(fabric)
                .at(network.cable(shown))
                .report(
                        Rule.MISCABLED_RAIL,
                        "%s is cabled unlike %d other machines, such as %s: %s"
                                .formatted(
                                        network.hostNames().name(host),
                                        usual.hosts().size(),
                                        network.hostNames().name(usual.hosts().get(0)),
                                        differing.stream()
                                                .map(port -> "port %d leads to %s, not %s"
                                                        .formatted(port, target(own, port), target(usual, port)))
                                                .collect(Collectors.joining("; "))),
                        "what it sends along a rail must cross a spine or take another rail; check for swapped or missing cables");
    }

    private String target(Group group, int port) {
        Integer switchId = group.switchOfPort().get(port);
        return switchId == null ? "nothing" : network.name(switchId);
    }
}
