package dev.heddle.routing.analysis;

import dev.heddle.routing.DestinationTable;
import dev.heddle.routing.MultipathTable;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteExplorer.Choice;
import dev.heddle.routing.analysis.RouteExplorer.Position;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Follows all the routes of a fabric, one destination at a time, within a budget of steps. Not for several threads. */
public final class RouteWalker {
    private final Network network;
    private final ConnectedComponents components;
    private final RouteExplorer explorer;
    private final Routing routing;
    private final long budget;
    private boolean alwaysWalksTables;
    private IntToDoubleFunction weight = port -> 1;
    private double full = Double.POSITIVE_INFINITY;
    private long steps;
    private double withoutRoute;

    public RouteWalker(Network network, Routing routing, long budget) {
        this.network = network;
        this.components = new ConnectedComponents(network);
        this.explorer = new RouteExplorer(routing);
        this.routing = routing;
        this.budget = budget;
    }

    /** For results that a run depends on: a forwarding table is followed however long making it takes. */
    public RouteWalker alwaysWalkingTables() {
        alwaysWalksTables = true;
        return this;
    }

    /**
     * Has a flow divide among the ports that a switch may choose from by the rates of their links, and not evenly.
     *
     * @param fullAt the load of a full link, divided by its rate; adaptive flows avoid such a link where they can
     */
    public RouteWalker splitBy(IntToDoubleFunction rate, double fullAt) {
        weight = rate;
        full = fullAt;
        return this;
    }

    /** The flow for which a forwarding table had no entry, although a path exists. */
    public double withoutRoute() {
        return withoutRoute;
    }

    public Network network() {
        return network;
    }

    /** Whether some walk was cut short, so that its result covers only a part of the routes. */
    public boolean gaveUp() {
        return steps > budget || explorer.isCutShort();
    }

    /**
     * The flow out of each port. Where a routing draws its way, that is the mean over the draws or, if asked, what the port may get
     * at worst. The links of hosts get their full flow even if the walk gives up.
     */
    public double[] loads(TrafficMatrix traffic, boolean atWorst) {
        double[] load = new double[network.ports()];
        int[] destinations = network.endpointsBySwitch();
        if (routing instanceof DestinationTable table) {
            addTableLoads(new TableWalker(network, table), traffic, destinations, load);
        } else if (routing instanceof MultipathTable table && !atWorst) {
            new MultipathWalker(network, table, weight)
                    .loads(traffic, full)
                    .ifPresentOrElse(
                            found -> System.arraycopy(found, 0, load, 0, found.length), () -> steps = budget + 1);
        } else {
            IntStream.of(destinations)
                    .takeWhile(any -> !gaveUp())
                    .forEach(destination -> addLoads(traffic, destination, atWorst, load));
        }
        for (int host : destinations) {
            load[network.endpointPort(host)] = traffic.sent(host);
            load[network.peer(network.endpointPort(host))] = traffic.received(host);
        }
        return load;
    }

    /** It is known in advance whether the table takes too long, so it is walked whole or not at all. */
    private void addTableLoads(TableWalker walker, TrafficMatrix traffic, int[] destinations, double[] load) {
        if (!alwaysWalksTables
                && IntStream.of(destinations).mapToLong(walker::cost).sum() > TableWalker.BUDGET) {
            steps = budget + 1;
            return;
        }
        for (int destination : destinations) {
            traffic.forEachEntry(
                    destination,
                    (switchId, rate) -> withoutRoute += walker.enter(switchId, destination, rate) ? 0 : rate);
            walker.finish((port, flow) -> load[port] += flow);
        }
    }

    private void addLoads(TrafficMatrix traffic, int destination, boolean atWorst, double[] load) {
        Map<Position, Double> entries = new LinkedHashMap<>();
        traffic.forEachEntry(
                destination, (switchId, rate) -> entries.merge(Position.entering(switchId), rate, Double::sum));
        Map<Integer, Double> through = new LinkedHashMap<>();
        for (Map<Position, Double> frontier = entries; !frontier.isEmpty() && !gaveUp(); ) {
            frontier = advance(frontier, destination, atWorst, through);
        }
        // Ways that part and meet again count a flow twice at worst, but no port gets more than all there is.
        through.forEach((port, flow) -> load[port] += Math.min(flow, traffic.received(destination)));
    }

    private Map<Position, Double> advance(
            Map<Position, Double> frontier, int destination, boolean atWorst, Map<Integer, Double> through) {
        Map<Position, Double> next = new LinkedHashMap<>();
        frontier.forEach((position, flow) -> {
            for (Choice choice : atWorst ? choices(position, destination) : shares(position, destination)) {
                int port = network.port(position.switchId(), choice.port());
                double share = atWorst ? flow : flow * choice.probability();
                through.merge(port, share, Double::sum);
                after(port, choice).ifPresent(further -> next.merge(further, share, Double::sum));
            }
        });
        return next;
    }

    /** The greatest sum of the ports' costs on a route between two hosts, the sender's port included; 0 if there is none. */
    public double longest(IntToDoubleFunction cost) {
        Map<Integer, Integer> costliestHost = new LinkedHashMap<>();
        IntStream.range(0, network.endpoints())
                .filter(host -> network.switchOfEndpoint(host) != Network.NONE)
                .forEach(host -> costliestHost.merge(
                        network.switchOfEndpoint(host),
                        host,
                        (a, b) -> cost.applyAsDouble(network.endpointPort(b))
                                        > cost.applyAsDouble(network.endpointPort(a))
                                ? b
                                : a));
        double longest = 0;
        for (int destination : network.endpointsBySwitch()) {
            if (gaveUp()) {
                break;
            }
            Map<Position, Double> frontier = new HashMap<>();
            for (int source : costliestHost.values()) {
                if (components.joinsHosts(source, destination)) {
                    frontier.put(entry(source), cost.applyAsDouble(network.endpointPort(source)));
                }
            }
            longest = Math.max(longest, longest(frontier, destination, cost));
        }
        return longest;
    }

    private double longest(Map<Position, Double> start, int destination, IntToDoubleFunction cost) {
        double longest = 0;
        for (Map<Position, Double> frontier = start; !frontier.isEmpty(); ) {
            Map<Position, Double> next = new HashMap<>();
            for (Map.Entry<Position, Double> reached : frontier.entrySet()) {
                for (Choice choice : choices(reached.getKey(), destination)) {
                    int port = network.port(reached.getKey().switchId(), choice.port());
                    double sum = reached.getValue() + cost.applyAsDouble(port);
                    longest = Math.max(longest, sum);
                    after(port, choice).ifPresent(further -> next.merge(further, sum, Math::max));
                }
            }
            frontier = next;
        }
        return longest;
    }

    /** Past the budget no packet enters, but those under way are followed to their end. */
    private List<Choice> choices(Position position, int destination) {
        List<Choice> choices = gaveUp() && position.entering() ? List.of() : explorer.choices(position, destination);
        steps += choices.size();
        return choices;
    }

    private List<Choice> shares(Position position, int destination) {
        List<Choice> shares = explorer.shares(
                position, destination, local -> weight.applyAsDouble(network.port(position.switchId(), local)));
        steps += shares.size();
        return shares;
    }

    private Position entry(int source) {
        return Position.entering(network.switchOfEndpoint(source));
    }

    private Optional<Position> after(int port, Choice choice) {
        int next = network.neighbour(port);
        return next == Network.NONE
                ? Optional.empty()
                : Optional.of(
                        explorer.after(network, port, choice, choice.channels().first()));
    }
}
