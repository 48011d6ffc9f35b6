package dev.heddle.routing.analysis;

import dev.heddle.routing.Channel;
import dev.heddle.routing.DestinationTable;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteExplorer.Choice;
import dev.heddle.routing.analysis.RouteExplorer.Position;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Looks for a cycle in a routing's channel dependency graph (Dally and Seitz, 1987). Where the routing has escape
 * channels, the graph holds only those, and one waits for the next that a packet can reach from it (Duato, 1993).
 */
public final class CreditLoopSearch {
    private static final long MAX_STEPS = 30_000_000;
    /** For one destination. They take about 150 bytes each. */
    private static final int MAX_HOLDINGS = 4_000_000;

    private final Network network;
    private final RouteExplorer explorer;
    private final Map<Channel, Set<Channel>> waitsFor = new LinkedHashMap<>();
    private final Set<Holding> seen = new HashSet<>();
    private final Optional<TableCreditLoops> ofTable;
    private final int escapeChannels;
    private long steps;

    private record Holding(Channel held, Position position) {}

    public CreditLoopSearch(Network network, Routing routing) {
        this.network = network;
        this.explorer = new RouteExplorer(routing);
        escapeChannels = routing.escapeChannels();
        ofTable = routing instanceof DestinationTable table
                ? Optional.of(new TableCreditLoops(network, table))
                : Optional.empty();
    }

    /** A cycle, or nothing if there is none or the search {@link #gaveUp}. */
    public List<Channel> find() {
        ConnectedComponents components = new ConnectedComponents(network);
        int[] attached = network.hostsPerSwitch();
        int[] destinations = network.endpointsBySwitch();
        for (int i = 0; i < destinations.length && !gaveUp(); i++) {
            int host = destinations[i];
            int part = components.ofSwitch(network.switchOfEndpoint(host));
            IntStream sources = IntStream.range(0, network.switches())
                    .filter(s -> attached[s] > 0 && components.ofSwitch(s) == part);
            ofTable.ifPresentOrElse(table -> table.walk(host, sources), () -> walk(host, sources));
            // Most loops show early; looking after 1, 2, 4... destinations finds them at a constant share of the cost.
            List<Channel> cycle = Integer.bitCount(i + 1) == 1 ? cycleSoFar() : List.of();
            if (!cycle.isEmpty()) {
                return cycle;
            }
        }
        return cycleSoFar();
    }

    private List<Channel> cycleSoFar() {
        return ofTable.map(TableCreditLoops::find).orElseGet(() -> ChannelCycles.find(waitsFor));
    }

    public boolean gaveUp() {
        return steps > MAX_STEPS
                || explorer.isCutShort()
                || seen.size() > MAX_HOLDINGS
                || ofTable.filter(TableCreditLoops::gaveUp).isPresent();
    }

    private void walk(int destination, IntStream sources) {
        seen.clear();
        Deque<Holding> open = new ArrayDeque<>();
        sources.forEach(s -> open.add(new Holding(new Channel(Network.NONE, 0), Position.entering(s))));
        while (!open.isEmpty() && !gaveUp()) {
            Holding holding = open.pop();
            for (Choice choice : explorer.choices(holding.position(), destination)) {
                steps++;
                int port = network.port(holding.position().switchId(), choice.port());
                if (network.neighbour(port) != Network.NONE) {
                    explorer.distinctChannels(choice)
                            .mapToObj(channel -> step(holding, new Channel(port, channel), choice))
                            .filter(seen::add)
                            .forEach(open::push);
                }
            }
        }
    }

    private Holding step(Holding from, Channel taken, Choice choice) {
        boolean counts = escapeChannels == 0 || taken.number() < escapeChannels;
        if (counts && from.held().port() != Network.NONE) {
            waitsFor.computeIfAbsent(from.held(), held -> new LinkedHashSet<>()).add(taken);
        }
        return new Holding(counts ? taken : from.held(), explorer.after(network, taken.port(), choice, taken.number()));
    }
}
