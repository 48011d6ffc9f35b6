package dev.heddle.routing.analysis;

import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What the hosts send to each other. Sources that choose their destinations alike form a group, so that uniform traffic takes
 * memory and time linear in the hosts.
 */
public final class TrafficMatrix {
    private static final double[] UNIT_RATE = {1};

    private final Network network;
    private final ConnectedComponents components;
    /** What each host sends and receives. */
    private final double[] sent;

    private final double[] received;
    private final Map<Integer, List<Inflow>> byDestination = new HashMap<>();

    /** What a group sends from each of its switches, and the share of that which goes to one destination. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and shared by all destinations of a group.
    private record Inflow(int[] switches, double[] rates, double share) {}

    /** Told what enters the fabric at one switch. */
    @FunctionalInterface
    interface EntryConsumer {
        void accept(int switchId, double rate);
    }

    public TrafficMatrix(Network network) {
        this.network = network;
        components = new ConnectedComponents(network);
        sent = new double[network.endpoints()];
        received = new double[network.endpoints()];
    }

    /** Adds a group: each source sends its rate, divided among the destinations by their shares. What has no path is left out. */
    public void add(int[] sources, IntToDoubleFunction rate, int[] destinations, IntToDoubleFunction shareAt) {
        IntStream.of(sources)
                .filter(source -> network.switchOfEndpoint(source) != Network.NONE)
                .boxed()
                .collect(Collectors.groupingBy(source -> components.ofSwitch(network.switchOfEndpoint(source))))
                .values()
                .forEach(joined -> addJoined(joined, rate, destinations, shareAt));
    }

    /** Adds one flow, unless it has no path. */
    public void add(int source, int destination, double amount) {
        if (components.joinsHosts(source, destination)) {
            sent[source] += amount;
            received[destination] += amount;
            byDestination
                    .computeIfAbsent(destination, first -> new ArrayList<>())
                    .add(new Inflow(new int[] {network.switchOfEndpoint(source)}, UNIT_RATE, amount));
        }
    }

    private void addJoined(
            List<Integer> sources, IntToDoubleFunction rate, int[] destinations, IntToDoubleFunction shareAt) {
        Map<Integer, Double> bySwitch = sources.stream()
                .collect(Collectors.toMap(network::switchOfEndpoint, rate::applyAsDouble, Double::sum, TreeMap::new));
        int[] switches = bySwitch.keySet().stream().mapToInt(Integer::intValue).toArray();
        double[] rates =
                bySwitch.values().stream().mapToDouble(Double::doubleValue).toArray();
        double total = DoubleStream.of(rates).sum();
        double reachable = 0;
        for (int i = 0; i < destinations.length; i++) {
            double share = shareAt.applyAsDouble(i);
            if (total * share > 0 && components.joinsHosts(sources.get(0), destinations[i])) {
                reachable += share;
                received[destinations[i]] += total * share;
                byDestination
                        .computeIfAbsent(destinations[i], first -> new ArrayList<>())
                        .add(new Inflow(switches, rates, share));
            }
        }
        for (int source : sources) {
            sent[source] += rate.applyAsDouble(source) * reachable;
        }
    }

    /** The most that any endpoint sends or receives, divided by the rate of its port. */
    public double busiestEndpoint(IntToDoubleFunction rateOfPort) {
        return IntStream.of(network.endpointsBySwitch())
                .mapToDouble(endpoint -> Math.max(sent[endpoint], received[endpoint])
                        / rateOfPort.applyAsDouble(network.endpointPort(endpoint)))
                .max()
                .orElse(0);
    }

    double sent(int host) {
        return sent[host];
    }

    double received(int host) {
        return received[host];
    }

    void forEachEntry(int destination, EntryConsumer action) {
        for (Inflow inflow : byDestination.getOrDefault(destination, List.of())) {
            for (int i = 0; i < inflow.switches.length; i++) {
                if (inflow.rates[i] > 0) {
                    action.accept(inflow.switches[i], inflow.rates[i] * inflow.share);
                }
            }
        }
    }
}
