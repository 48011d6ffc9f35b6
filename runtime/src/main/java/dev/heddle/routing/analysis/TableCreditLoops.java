package dev.heddle.routing.analysis;

import dev.heddle.routing.Channel;
import dev.heddle.routing.DestinationTable;
import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks for a credit loop in a forwarding table. Its packets take any channel, so the ports stand for their channels. */
final class TableCreditLoops {
    private final Network network;
    private final TableWalker walker;
    /** By port: the local ports of the next switch that its packets may wait for. */
    private final @Nullable BitSet[] byPort;

    private long visits;

    TableCreditLoops(Network network, DestinationTable table) {
        this.network = network;
        walker = new TableWalker(network, table);
        byPort = new BitSet[network.switchPorts()];
    }

    /** Adds the routes to a destination from the given switches, unless the budget is spent. */
    void walk(int destination, IntStream sources) {
        visits += walker.cost(destination);
        if (gaveUp()) {
            return;
        }
        sources.forEach(s -> walker.enter(s, destination, 1));
        walker.finish((port, flow) -> {
            int next = walker.portAfter(port);
            if (next != Network.NONE && network.joinsSwitches(next)) {
                if (byPort[port] == null) {
                    byPort[port] = new BitSet();
                }
                byPort[port].set(network.localPort(next));
            }
        });
    }

    boolean gaveUp() {
        return visits > TableWalker.BUDGET;
    }

    /** Strikes out each port that nothing waits for, again and again. Only what is left, as a rule nothing, is searched. */
    List<Channel> find() {
        int[] waiters = new int[byPort.length];
        IntStream.range(0, byPort.length).flatMap(this::awaited).forEach(port -> waiters[port]++);
        Deque<Integer> free = IntStream.range(0, byPort.length)
                .filter(port -> waiters[port] == 0)
                .boxed()
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!free.isEmpty()) {
            awaited(free.remove()).filter(port -> --waiters[port] == 0).forEach(free::add);
        }
        Map<Channel, Set<Channel>> left = new LinkedHashMap<>();
        IntStream.range(0, byPort.length)
                .filter(port -> waiters[port] > 0)
                .forEach(port -> left.put(
                        new Channel(port, 0),
                        awaited(port)
                                .mapToObj(next -> new Channel(next, 0))
                                .collect(Collectors.toCollection(LinkedHashSet::new))));
        return ChannelCycles.find(left);
    }

    private IntStream awaited(int port) {
        return byPort[port] == null
                ? IntStream.empty()
                : byPort[port].stream().map(local -> network.port(network.neighbour(port), local));
    }
}
