package dev.heddle.fault;

import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What works at one time. A link is up if neither it nor either of its nodes has failed. */
public final class NetworkCondition {
    private final Network network;
    private final BitSet failedPorts = new BitSet();
    private final BitSet failedSwitches = new BitSet();
    private final BitSet failedHosts = new BitSet();
    private final BitSet down = new BitSet();
    private final NavigableMap<Integer, Double> shares = new TreeMap<>();
    private @Nullable ConnectedComponents components;

    NetworkCondition(Network network) {
        this.network = network;
    }

    /** Returns the ports that went down or came up. */
    List<Integer> apply(Fault fault) {
        boolean fails = fault.action() == Fault.Action.FAIL;
        FaultDomain part = fault.part();
        part.switches().forEach(s -> failedSwitches.set(s, fails));
        part.hosts().forEach(host -> failedHosts.set(host, fails));
        for (int link : part.links()) {
            for (int port : new int[] {link, network.peer(link)}) {
                failedPorts.set(port, fails);
                shares.compute(port, (same, old) -> fault.action() == Fault.Action.DEGRADE ? fault.share() : null);
            }
        }
        List<Integer> changed = part.ports(network)
                .filter(port -> down.get(port) != (hasFailed(port) || hasFailed(network.peer(port))))
                .boxed()
                .toList();
        changed.forEach(down::flip);
        components = changed.isEmpty() ? components : null;
        return changed;
    }

    private boolean hasFailed(int port) {
        return failedPorts.get(port)
                || (network.isEndpoint(port)
                        ? failedHosts.get(network.hostOf(port - network.switchPorts()))
                        : failedSwitches.get(network.switchOf(port)));
    }

    /** Whether all of a part has failed itself, and not merely with a neighbour. */
    boolean hasFailed(FaultDomain part) {
        return failures(part).allMatch(failed -> failed);
    }

    /** Whether no piece of a part has failed or is degraded. */
    boolean isSound(FaultDomain part) {
        return failures(part).noneMatch(failed -> failed)
                && part.links().stream().noneMatch(shares::containsKey);
    }

    private Stream<Boolean> failures(FaultDomain part) {
        return Stream.of(
                        part.links().stream().map(failedPorts::get),
                        part.switches().stream().map(failedSwitches::get),
                        part.hosts().stream().map(failedHosts::get))
                .flatMap(pieces -> pieces);
    }

    public boolean isDown(int port) {
        return down.get(port);
    }

    public boolean hasFailedSwitch(int switchId) {
        return failedSwitches.get(switchId);
    }

    /** Neither the endpoint's host nor its switch has failed. An endpoint whose link has failed lives on, cut off. */
    public boolean isAlive(int endpoint) {
        int switchId = network.switchOfEndpoint(endpoint);
        return !failedHosts.get(network.hostOf(endpoint))
                && (switchId == Network.NONE || !failedSwitches.get(switchId));
    }

    /** Of its full rate, at which the link out of a port runs. */
    public double share(int port) {
        return shares.getOrDefault(port, 1.0);
    }

    public IntStream degradedPorts() {
        return shares.keySet().stream().mapToInt(Integer::intValue).filter(port -> !down.get(port));
    }

    /** The ports of the links between switches that are down. */
    public IntStream cutLinks() {
        return down.stream().filter(network::joinsSwitches);
    }

    public Network remains() {
        return network.without(down.stream());
    }

    /** Safe across threads between two faults: the result is immutable, and at worst several work it out. */
    public ConnectedComponents components() {
        ConnectedComponents known = components;
        if (known == null) {
            known = new ConnectedComponents(remains());
            components = known;
        }
        return known;
    }
}
