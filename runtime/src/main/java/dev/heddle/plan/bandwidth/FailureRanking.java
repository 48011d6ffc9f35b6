package dev.heddle.plan.bandwidth;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.routing.DestinationTable;
import dev.heddle.routing.MultipathTable;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.topology.Network;
import dev.heddle.value.Json;
import dev.heddle.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What each single failure costs. The measure is the {@linkplain UniformLoad uniform traffic} that the fabric carries until its
 * busiest link is full, by the routes that it has after the failure. The load never rises above that of the intact fabric, so
 * no failure is a gain. Under a routing that cannot go round a failure, the flows that meet it are lost.
 *
 * @param params of the first sweep point that has this form of the fabric; empty for the form that is declared
 * @param unit of all rates
 * @param carried by the intact fabric; NaN if the fabric has too many routes to follow, and then there are no losses
 * @param load of each endpoint's rate, at which it does so
 * @param losses the worst first
 */
public record FailureRanking(
        String fabric, List<Value.Field> params, String unit, double carried, double load, List<Loss> losses) {
    /** In visits of a port, which take about 20 s. Past that, one failure stands for all that look alike. */
    private static final double BUDGET = 4e9;

    /** Following a packet through a switch takes as long as so many visits of a port in a table. */
    private static final int VISITS_PER_STEP = 40;

    /** Making a table of several ports, and a usual number of rounds of balancing on it. */
    private static final int VISITS_OF_MULTIPATH = 32;

    private static final double DIGITS = 1e9;

    /**
     * A failure, and what it leaves.
     *
     * @param alike how many failures it stands for, itself included
     * @param bottleneck the link that is then full first, unless all hosts can send at their full rate
     * @param engine the engine of OpenSM that then routes, if the routing is {@code opensm}
     */
    public record Loss(
            String failure,
            int alike,
            double lost,
            double share,
            Optional<String> bottleneck,
            Optional<String> engine) {}

    public static FailureRanking of(String fabric, List<Value.Field> params, LinkRates rates, Routing routing) {
        Network network = rates.network();
        double cost = cost(network, routing);
        List<SingleFailure> all = SingleFailure.all(network);
        List<List<SingleFailure>> groups = !(routing instanceof RecomputableRouting) || all.size() * cost <= BUDGET
                ? all.stream().map(List::of).toList()
                : SingleFailure.alike(rates);
        Optional<UniformLoad> intact = Optional.of(routing)
                .filter(any -> (routing instanceof RecomputableRouting ? groups.size() : 1) * cost <= BUDGET)
                .map(any -> new UniformLoad(rates, network, routing, endpoint -> true))
                .filter(UniformLoad::isComplete);
        List<Optional<Loss>> losses = intact.stream()
                .flatMap(found -> groups.stream().map(group -> loss(group, rates, routing, found)))
                .toList();
        if (intact.isEmpty() || losses.contains(Optional.<Loss>empty())) {
            return new FailureRanking(fabric, params, rates.unit(), Double.NaN, Double.NaN, List.of());
        }
        return new FailureRanking(
                fabric,
                params,
                rates.unit(),
                rates.shown(intact.get().saturation() * intact.get().delivered()),
                intact.get().saturation(),
                losses.stream()
                        .flatMap(Optional::stream)
                        .sorted(Comparator.comparingDouble(loss -> -loss.share()))
                        .toList());
    }

    private static double cost(Network network, Routing routing) {
        double ports = network.switchPorts();
        return routing instanceof MultipathTable
                ? VISITS_OF_MULTIPATH
                        * ports
                        * IntStream.of(network.hostsPerSwitch())
                                .filter(hosts -> hosts > 0)
                                .count()
                : ports * network.endpoints() * (routing instanceof DestinationTable ? 1 : VISITS_PER_STEP);
    }

    /** Empty if the routes after the failure are too many to follow. */
    private static Optional<Loss> loss(
            List<SingleFailure> group, LinkRates rates, Routing routing, UniformLoad intact) {
        Network network = rates.network();
        SingleFailure failure = group.get(0);
        double before = intact.saturation() * intact.delivered();
        double after = before - intact.saturation() * intact.through(failure.sendingPorts(network));
        OptionalInt bottleneck = OptionalInt.empty();
        Optional<String> engine = Optional.empty();
        if (routing instanceof RecomputableRouting tables) {
            Network remains = failure.remains(network);
            Routing rerouted = tables.on(remains);
            UniformLoad left = new UniformLoad(
                    rates, remains, rerouted, endpoint -> network.switchOfEndpoint(endpoint) != failure.switchId());
            if (!left.isComplete()) {
                return Optional.empty();
            }
            after = Math.min(intact.saturation(), left.saturation()) * left.delivered();
            bottleneck = left.bottleneck();
            engine = rerouted instanceof OpenSmRouting managed
                    ? Optional.of(managed.engine().toString())
                    : engine;
        }
        // Rounded, so that equal losses keep the order of the switches and ports.
        double share = before == 0 ? 0 : Math.max(0, Math.rint((1 - after / before) * DIGITS) / DIGITS);
        return Optional.of(new Loss(
                failure.describe(network),
                group.size(),
                rates.shown(share * before),
                share,
                bottleneck.stream().mapToObj(network::linkName).findFirst(),
                engine));
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("fabric", fabric)
                .put("carried", Double.isNaN(carried) ? null : carried)
                .put("load", Double.isNaN(load) ? null : load);
        ObjectNode point = json.putObject("params");
        params.forEach(param -> point.put(param.key(), param.value().toString()));
        ArrayNode list = json.putArray("losses");
        for (Loss loss : losses) {
            ObjectNode entry = list.addObject()
                    .put("failure", loss.failure)
                    .put("alike", loss.alike)
                    .put("lost", loss.lost)
                    .put("share", loss.share)
                    .put("bottleneck", loss.bottleneck.orElse(null));
            loss.engine.ifPresent(name -> entry.put("engine", name));
        }
        return json;
    }
}
