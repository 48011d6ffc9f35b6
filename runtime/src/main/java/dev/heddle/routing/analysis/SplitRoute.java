package dev.heddle.routing.analysis;

import dev.heddle.routing.analysis.RouteExplorer.Choice;
import dev.heddle.routing.analysis.RouteExplorer.Position;
import dev.heddle.topology.Network;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * The links between switches that a stream of packets takes from one switch to a destination, each with its part of the
 * stream. Where a routing offers several candidates, the stream splits.
 *
 * @param parts by the port that sends
 * @param deadEnd a switch at which some of the stream finds no way on, or {@link Network#NONE}
 */
public record SplitRoute(Map<Integer, Double> parts, int deadEnd) {
    private static final double ROUNDING = 1e-6;

    /** Candidates share a stream by the weights of their ports, and a port of weight 0 takes nothing. */
    public static SplitRoute follow(
            Network network, RouteExplorer routes, int from, int destination, IntToDoubleFunction weight) {
        Map<Integer, Double> parts = new LinkedHashMap<>();
        Map<Position, Double> frontier = new LinkedHashMap<>(Map.of(Position.entering(from), 1.0));
        // A detour passes a switch twice at most. Anything longer is a loop between tables of different ages.
        for (int hopsLeft = 2 * network.switches(); !frontier.isEmpty(); hopsLeft--) {
            Map<Position, Double> next = new LinkedHashMap<>();
            for (Map.Entry<Position, Double> reached : frontier.entrySet()) {
                int here = reached.getKey().switchId();
                List<Choice> choices = choices(
                        routes,
                        reached.getKey(),
                        destination,
                        local -> weight.applyAsDouble(network.port(here, local)));
                if (hopsLeft == 0
                        || choices.stream().mapToDouble(Choice::probability).sum() < 1 - ROUNDING) {
                    return new SplitRoute(parts, here);
                }
                for (Choice choice : choices) {
                    int port = network.port(here, choice.port());
                    if (network.joinsSwitches(port)) {
                        double part = reached.getValue() * choice.probability();
                        parts.merge(port, part, Double::sum);
                        next.merge(
                                routes.after(
                                        network, port, choice, choice.channels().first()),
                                part,
                                Double::sum);
                    }
                }
            }
            frontier = next;
        }
        return new SplitRoute(parts, Network.NONE);
    }

    /** A switch whose new tables offer a packet nothing takes it in, and sends it on as a new one. */
    private static List<Choice> choices(
            RouteExplorer routes, Position position, int destination, IntToDoubleFunction weight) {
        List<Choice> choices = routes.shares(position, destination, weight);
        return choices.isEmpty() ? routes.shares(Position.entering(position.switchId()), destination, weight) : choices;
    }
}
