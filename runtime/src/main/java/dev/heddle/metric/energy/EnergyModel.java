package dev.heddle.metric.energy;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.layout.RackLayout;
import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricValues;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Energy from the activity of a flit fabric. Energies are in picojoules, the power in watts and the cycle in picoseconds. */
public record EnergyModel(
        double buffer,
        double crossbar,
        double linkPerMillimetre,
        double metresPerCycle,
        double staticPower,
        double cycle) {
    private static final ValueType<Double> ENERGY = QuantityTypes.real(0, 1e9, Unit.PICOJOULES);

    private static final Parameter<Double> BUFFER =
            Parameter.required("buffer", ENERGY, "Writing a flit into an input buffer, and reading it out again.");
    private static final Parameter<Double> CROSSBAR =
            Parameter.required("crossbar", ENERGY, "A flit's pass through a crossbar, with its allocation.");
    private static final Parameter<Double> LINK =
            Parameter.required("link_per_mm", ENERGY, "A flit's way along one millimetre of a link.");
    private static final Parameter<Double> LENGTH = Parameter.of(
            "length_per_cycle",
            QuantityTypes.real(0, 1e6, Unit.MILLIMETRES),
            Quantity.of(1, Unit.MILLIMETRES),
            "A link's length for each cycle of its latency, unless the experiment has a `layout`.");
    private static final Parameter<Double> STATIC_POWER = Parameter.of(
            "static_power",
            QuantityTypes.real(0, 1e6, Unit.WATTS),
            Quantity.of(0, Unit.MILLIWATTS),
            "What each switch draws, whether it works or not.");
    private static final Parameter<Double> CYCLE = Parameter.of(
            "cycle",
            QuantityTypes.real(0.001, 1e6, Unit.NANOSECONDS),
            Quantity.of(1, Unit.NANOSECONDS),
            "The length of a cycle, which turns static power into energy.");

    public static final CatalogFamily<EnergyModel> ALL = new CatalogFamily<>(
            "energy model",
            List.of(CatalogEntry.of(
                    "activity(buffer = 1.5 pJ, crossbar = 1 pJ, link_per_mm = 0.8 pJ)",
                    "Counts the flits that enter each buffer, cross each crossbar and pass each link in the window, and prices each event.",
                    given -> new EnergyModel(
                            given.get(BUFFER),
                            given.get(CROSSBAR),
                            given.get(LINK),
                            given.get(LENGTH),
                            given.get(STATIC_POWER),
                            given.get(CYCLE)),
                    BUFFER,
                    CROSSBAR,
                    LINK,
                    LENGTH,
                    STATIC_POWER,
                    CYCLE)));

    private static final Metric TOTAL = new Metric(
            "energy.per_flit",
            Metric.Kind.ENERGY,
            "All energy of the window, divided by the flits that reached a host in it, in pJ. It is the sum of the next four.");
    private static final Metric BUFFERS = new Metric("energy.buffers", Metric.Kind.ENERGY, "Its part for buffers.");
    private static final Metric CROSSBARS =
            new Metric("energy.crossbars", Metric.Kind.ENERGY, "Its part for crossbars.");
    private static final Metric LINKS =
            new Metric("energy.links", Metric.Kind.ENERGY, "Its part for links, those of hosts too.");
    private static final Metric STATIC = new Metric("energy.static", Metric.Kind.ENERGY, "Its part for static power.");

    public static final List<Metric> METRICS = List.of(TOTAL, BUFFERS, CROSSBARS, LINKS, STATIC);

    private static final double MILLIMETRES = 1000;

    /** By port, in metres. */
    public IntToDoubleFunction lengths(Network network, LinkLatency latency, Optional<RackLayout> layout) {
        return layout.<IntToDoubleFunction>map(racks -> racks::length)
                .orElse(port -> metresPerCycle * latency.of(network, port));
    }

    /** The flits are those that each port has sent in so many cycles. */
    public void report(
            Network network,
            IntToDoubleFunction lengths,
            IntToDoubleFunction flits,
            double cycles,
            MetricValues values) {
        double all = network.linkedPorts().mapToDouble(flits).sum();
        double injected = network.linkedPorts()
                .filter(network::isEndpoint)
                .mapToDouble(flits)
                .sum();
        double delivered = network.linkedPorts()
                .filter(port -> network.isEndpoint(network.peer(port)))
                .mapToDouble(flits)
                .sum();
        double metres = network.linkedPorts()
                .mapToDouble(port -> flits.applyAsDouble(port) * lengths.applyAsDouble(port))
                .sum();
        double[] parts = {
            buffer * (all - delivered),
            crossbar * (all - injected),
            linkPerMillimetre * MILLIMETRES * metres,
            staticPower * network.switches() * cycles * cycle
        };
        values.put("", TOTAL, DoubleStream.of(parts).sum() / delivered);
        IntStream.range(0, parts.length)
                .forEach(part -> values.put("", METRICS.get(part + 1), parts[part] / delivered));
    }
}
