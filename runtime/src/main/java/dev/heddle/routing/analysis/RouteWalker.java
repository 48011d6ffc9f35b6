package dev.heddle.routing.analysis;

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
    private final long budget;
    private long steps;

    public RouteWalker(Network network, Routing routing, long budget) {
        this.network = network;
        this.components = new ConnectedComponents(network);
        this.explorer = new RouteExplorer(routing);
        this.budget = budget;
    }

    /** Whether some walk was cut short, so that its result covers only a part of the routes. */
    public boolean gaveUp() {
        return steps > budget;
    }

    /** What a host sends to another. */
    @FunctionalInterface
    public interface Flows {
        double between(int source, int destination);
    }

    /**
     * The flow out of each port. Where a routing draws its way, that is the mean over the draws or, if asked, what the port
     * may get at worst.
     */
    public double[] loads(int[] senders, Flows flows, boolean atWorst) {
        double[] load = new double[network.ports()];
        for (int destination = 0; destination < network.hosts() && !gaveUp(); destination++) {
            Map<Position, Double> frontier = new LinkedHashMap<>();
            for (int source : senders) {
                double flow = flows.between(source, destination);
                if (flow > 0 && components.joinsHosts(source, destination)) {
                    load[network.hostPort(source)] += flow;
                    frontier.merge(entry(source), flow, Double::sum);
                }
            }
            steps += senders.length / Long.SIZE;
            double total =
                    frontier.values().stream().mapToDouble(Double::doubleValue).sum();
            Map<Integer, Double> through = new LinkedHashMap<>();
            while (!frontier.isEmpty() && !gaveUp()) {
                frontier = advance(frontier, destination, atWorst, through);
            }
            // Ways that part and meet again count a flow twice at worst, but no port gets more than all there is.
            through.forEach((port, flow) -> load[port] += Math.min(flow, total));
        }
        return load;
    }

    private Map<Position, Double> advance(
            Map<Position, Double> frontier, int destination, boolean atWorst, Map<Integer, Double> through) {
        Map<Position, Double> next = new LinkedHashMap<>();
        frontier.forEach((position, flow) -> {
            for (Choice choice : choices(position, destination)) {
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
        IntStream.range(0, network.hosts())
                .filter(host -> network.switchOfHost(host) != Network.NONE)
                .forEach(host -> costliestHost.merge(
                        network.switchOfHost(host),
                        host,
                        (a, b) -> cost.applyAsDouble(network.hostPort(b)) > cost.applyAsDouble(network.hostPort(a))
                                ? b
                                : a));
        double longest = 0;
        for (int destination = 0; destination < network.hosts() && !gaveUp(); destination++) {
            Map<Position, Double> frontier = new HashMap<>();
            for (int source : costliestHost.values()) {
                if (components.joinsHosts(source, destination)) {
                    frontier.put(entry(source), cost.applyAsDouble(network.hostPort(source)));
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

    private Position entry(int source) {
        return new Position(network.switchOfHost(source), true, 0, 0);
    }

    private Optional<Position> after(int port, Choice choice) {
        int next = network.neighbour(port);
        return next == Network.NONE
                ? Optional.empty()
                : Optional.of(new Position(next, false, choice.channels().first(), choice.note()));
    }
}
