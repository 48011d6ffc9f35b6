package dev.heddle.metric;

import static dev.heddle.metric.Metric.Kind.COUNT;
import static dev.heddle.metric.Metric.Kind.RATIO;

import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import java.util.List;
import java.util.Optional;

/** The static figures of a fabric. */
public final class FabricMetrics {
    private static final Metric SWITCHES = new Metric("switches", COUNT, "Switches.");
    private static final Metric HOSTS = new Metric("hosts", COUNT, "Hosts, which are machines.");
    private static final Metric ENDPOINTS = new Metric("endpoints", COUNT, "The cabled ports of all hosts.");
    private static final Metric LINKS = new Metric("links", COUNT, "Links between switches.");
    private static final Metric HOST_LINKS = new Metric("host_links", COUNT, "Links between a host and a switch.");
    private static final Metric DIAMETER = new Metric(
            "diameter",
            COUNT,
            "The links on the longest of all shortest paths between two switches; no value if some are not connected.");
    private static final Metric ASPL = new Metric(
            "aspl",
            RATIO,
            "The average shortest path length, which is the mean number of links between two switches; no value if some are not connected.");

    private static final Metric LEAST_DIAMETER = new Metric(
            "diameter.bound",
            COUNT,
            "The Moore bound: no graph with as many switches, and no more links on any, has a smaller diameter.");
    private static final Metric LEAST_ASPL = new Metric(
            "aspl.bound",
            RATIO,
            "The least `aspl` that any graph could have with as many switches, and no more links on any.");

    public static final List<Metric> ALL =
            List.of(SWITCHES, HOSTS, ENDPOINTS, LINKS, HOST_LINKS, DIAMETER, LEAST_DIAMETER, ASPL, LEAST_ASPL);

    private FabricMetrics() {}

    public static MetricValues of(Topology topology, Network network) {
        MetricValues values = new MetricValues();
        values.put("", SWITCHES, network.switches());
        values.put("", HOSTS, network.hosts());
        values.put("", ENDPOINTS, network.hostLinks());
        values.put("", LINKS, network.switchLinks());
        values.put("", HOST_LINKS, network.hostLinks());
        Optional<SwitchDistances> distances = new ConnectedComponents(network).joinsAllSwitches()
                ? Optional.of(topology.distances(network))
                : Optional.empty();
        Optional<SwitchDistances> least = distances.map(any -> SwitchDistances.bound(network));
        values.put(
                "", DIAMETER, distances.map(found -> (double) found.diameter()).orElse(Double.NaN));
        values.put(
                "",
                LEAST_DIAMETER,
                least.map(found -> (double) found.diameter()).orElse(Double.NaN));
        values.put("", ASPL, distances.map(SwitchDistances::aspl).orElse(Double.NaN));
        values.put("", LEAST_ASPL, least.map(SwitchDistances::aspl).orElse(Double.NaN));
        return values;
    }
}
