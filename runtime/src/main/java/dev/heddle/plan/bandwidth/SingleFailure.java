package dev.heddle.plan.bandwidth;

import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The loss of one switch, or of one link between switches, which is given by one of its ports. */
record SingleFailure(int switchId, int port) {
    private static final int ROUNDS = 6;

    /** The switches, and then the links. */
    static List<SingleFailure> all(Network network) {
        return Stream.concat(
                        IntStream.range(0, network.switches()).mapToObj(s -> new SingleFailure(s, Network.NONE)),
                        network.interSwitchLinks().mapToObj(port -> new SingleFailure(Network.NONE, port)))
                .toList();
    }

    /** All failures, in groups whose surroundings look the same to colour refinement (Weisfeiler and Leman, 1968). */
    static List<List<SingleFailure>> alike(LinkRates rates) {
        Network network = rates.network();
        long[] colours = new long[network.switches()];
        for (int round = 0; round < ROUNDS; round++) {
            long[] before = colours.clone();
            Arrays.setAll(
                    colours,
                    s -> network.linkedPorts(s)
                            .mapToLong(port -> mix((network.joinsSwitches(port) ? before[network.neighbour(port)] : 1)
                                    + Double.doubleToLongBits(rates.link(port))))
                            .sum());
        }
        Function<SingleFailure, Long> kind = failure -> failure.port == Network.NONE
                ? colours[failure.switchId]
                : mix(colours[network.switchOf(failure.port)])
                        + mix(colours[network.neighbour(failure.port)])
                        + Double.doubleToLongBits(rates.link(failure.port));
        return List.copyOf(all(network).stream()
                .collect(Collectors.groupingBy(kind, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }

    /** Those whose flows it cuts, each flow once. */
    IntStream sendingPorts(Network network) {
        return port == Network.NONE ? network.linkedPorts(switchId) : IntStream.of(port, network.peer(port));
    }

    Network remains(Network network) {
        return network.without(sendingPorts(network)
                .filter(network::joinsSwitches)
                .flatMap(end -> IntStream.of(end, network.peer(end))));
    }

    /** As a schedule would write it after {@code fail}. */
    String describe(Network network) {
        return port == Network.NONE
                ? "switch " + network.name(switchId)
                : "link " + network.portName(port) + " -- " + network.portName(network.peer(port));
    }
}
