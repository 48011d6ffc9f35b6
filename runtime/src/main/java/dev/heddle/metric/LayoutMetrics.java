package dev.heddle.metric;

import dev.heddle.catalog.Settings;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.Rack;
import dev.heddle.layout.RackLayout;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The figures of a layout, beside those of its fabric. */
public final class LayoutMetrics {
    private static final Metric LENGTH =
            new Metric("cable.length", Metric.Kind.LENGTH, "The length of all cables between switches, in metres.");
    private static final Metric COST =
            new Metric("cable.cost", Metric.Kind.PRICE, "The price of all cables between switches, in dollars.");
    private static final Metric LOCAL = new Metric(
            "cable.local_share",
            Metric.Kind.RATIO,
            "The share of the cables between switches that stay within a rack.");
    private static final Metric OPTICAL = new Metric(
            "cable.optical_share", Metric.Kind.RATIO, "The share of the cables between switches that are optical.");
    private static final Metric LONGEST = new Metric(
            "cable.longest", Metric.Kind.LENGTH, "The length of the longest cable between switches, in metres.");
    private static final Metric SWITCH_COST =
            new Metric("switch.cost", Metric.Kind.PRICE, "The price of all switches, in dollars.");
    private static final Metric SWITCH_POWER =
            new Metric("switch.power", Metric.Kind.POWER, "The power that all switches draw, in watts.");
    private static final Metric RACKS = new Metric("racks", Metric.Kind.COUNT, "Racks.");
    private static final Metric COLUMNS =
            new Metric("floor.columns", Metric.Kind.COUNT, "The floor's width, in racks.");
    private static final Metric ROWS = new Metric("floor.rows", Metric.Kind.COUNT, "The rows of racks on the floor.");
    private static final Metric UNITS =
            new Metric("rack.units.max", Metric.Kind.RATIO, "The height of what the fullest rack holds.");
    private static final Metric POWER = new Metric("rack.power.max", Metric.Kind.POWER, "The most that a rack draws.");

    public static final List<Metric> ALL = List.of(
            LENGTH, COST, LOCAL, OPTICAL, LONGEST, SWITCH_COST, SWITCH_POWER, RACKS, COLUMNS, ROWS, UNITS, POWER);

    private LayoutMetrics() {}

    /** The cables are those between switches. */
    public static void report(RackLayout layout, List<RackLayout.Cable> cables, MetricValues values) {
        Network network = layout.network;
        ToDoubleFunction<Predicate<RackLayout.Cable>> share =
                kind -> (double) cables.stream().filter(kind).count() / cables.size();
        ToDoubleFunction<ToDoubleFunction<Rack>> most =
                figure -> layout.racks().stream().mapToDouble(figure).max().orElseThrow();
        Settings ofSwitch = layout.properties.get(LayoutSchema.SWITCHES);
        double price = ofSwitch.get(LayoutSchema.SWITCH_PRICE);
        double portPrice = ofSwitch.get(LayoutSchema.PORT_PRICE);
        values.put(
                "",
                LENGTH,
                rounded(cables.stream().mapToDouble(RackLayout.Cable::length).sum()));
        values.put(
                "",
                COST,
                rounded(cables.stream().mapToDouble(RackLayout.Cable::price).sum()));
        values.put(
                "",
                LOCAL,
                share.applyAsDouble(cable -> layout.rackOf(cable.port()) == layout.rackOf(network.peer(cable.port()))));
        values.put("", OPTICAL, share.applyAsDouble(RackLayout.Cable::isOptical));
        values.put(
                "",
                LONGEST,
                rounded(cables.stream()
                        .mapToDouble(RackLayout.Cable::length)
                        .max()
                        .orElse(0)));
        values.put(
                "",
                SWITCH_COST,
                rounded(IntStream.range(0, network.switches())
                        .mapToDouble(s -> Math.max(0, price + portPrice * network.radix(s)))
                        .sum()));
        values.put(
                "",
                SWITCH_POWER,
                rounded(Rack.switchPower(network.switches(), network.switchPorts(), layout.properties)));
        values.put("", RACKS, layout.racks().size());
        values.put("", COLUMNS, most.applyAsDouble(rack -> rack.position().column() + 1));
        values.put("", ROWS, most.applyAsDouble(rack -> rack.position().row() + 1));
        values.put("", UNITS, rounded(most.applyAsDouble(Rack::units)));
        values.put("", POWER, rounded(most.applyAsDouble(Rack::power)));
    }

    /** Sums of decimal amounts lose their binary noise, so that `expect` can hold them to a figure. */
    private static double rounded(double amount) {
        return Math.rint(amount * 1e6) / 1e6;
    }
}
