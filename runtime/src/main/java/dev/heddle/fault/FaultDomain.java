package dev.heddle.fault;

import dev.heddle.topology.Network;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What fails or is repaired as one.
 *
 * @param links one port of each
 */
public record FaultDomain(String name, List<Integer> links, List<Integer> switches, List<Integer> hosts) {
    /** The cables must all join the same two switches, or the same host and switch. */
    static FaultDomain ofLinks(List<Integer> ports, Network network) {
        int port = ports.get(0);
        IntFunction<String> name = ports.size() == 1 ? network::nodeName : network::ownerName;
        return new FaultDomain(
                "link " + name.apply(port) + " -- " + name.apply(network.peer(port)), ports, List.of(), List.of());
    }

    static FaultDomain ofSwitch(int switchId, Network network) {
        return new FaultDomain(
                named("switch", network.switchNames().name(switchId)), List.of(), List.of(switchId), List.of());
    }

    static FaultDomain ofHost(int host, Network network) {
        return new FaultDomain(named("host", network.hostNames().name(host)), List.of(), List.of(), List.of(host));
    }

    private static String named(String kind, String name) {
        return name.startsWith(kind + "[") ? name : kind + " " + name;
    }

    /** Both ends of every link that it is or has. */
    IntStream ports(Network network) {
        return Stream.of(
                        links.stream().mapToInt(Integer::intValue),
                        switches.stream()
                                .flatMapToInt(s -> IntStream.range(network.port(s, 0), network.port(s + 1, 0))),
                        hosts.stream().flatMapToInt(network.endpointNames()::of).map(network::endpointPort))
                .flatMapToInt(ports -> ports)
                .filter(port -> network.peer(port) != Network.NONE)
                .flatMap(port -> IntStream.of(port, network.peer(port)))
                .distinct();
    }
}
