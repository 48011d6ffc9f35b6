package dev.heddle.metric;

import dev.heddle.layout.Cabling;
import dev.heddle.layout.Rack;
import dev.heddle.layout.RackLayout;
import dev.heddle.layout.parts.BillOfMaterials;
import dev.heddle.layout.parts.CableAssembly;
import dev.heddle.layout.parts.Part;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.List;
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

    private static final Metric TOTAL_COST = new Metric(
            "cost.total",
            Metric.Kind.PRICE,
            "The total of the bill of materials, in dollars. Hosts and racks are not on it.");
    private static final Metric OF_SWITCHES = new Metric("cost.switches", Metric.Kind.PRICE, "Its part for switches.");
    private static final Metric OF_CABLES =
            new Metric("cost.cables", Metric.Kind.PRICE, "Its part for cables and transceivers, those of hosts too.");
    private static final Metric OF_ADAPTERS =
            new Metric("cost.adapters", Metric.Kind.PRICE, "Its part for adapters, which only a parts list has.");
    private static final Metric TOTAL_POWER =
            new Metric("power.total", Metric.Kind.POWER, "What all racks draw, with their hosts, in watts.");

    public static final String COST_NAME = TOTAL_COST.name();
    public static final String POWER_NAME = TOTAL_POWER.name();

    /** An experiment with a layout has these too. */
    public static final List<Metric> TOTALS =
            List.of(TOTAL_COST, OF_SWITCHES, OF_CABLES, OF_ADAPTERS, TOTAL_POWER, RACKS);

    public static final List<Metric> DETAILS =
            List.of(LENGTH, COST, LOCAL, OPTICAL, LONGEST, SWITCH_COST, SWITCH_POWER, COLUMNS, ROWS, UNITS, POWER);

    private LayoutMetrics() {}

    public static void reportTotals(RackLayout layout, MetricValues values) {
        BillOfMaterials bill = layout.bill();
        values.put("", TOTAL_COST, bill.total(PartsSchema.Kind.values()));
        values.put("", OF_SWITCHES, bill.total(PartsSchema.Kind.SWITCH));
        values.put("", OF_CABLES, bill.total(PartsSchema.Kind.CABLE, PartsSchema.Kind.TRANSCEIVER));
        values.put("", OF_ADAPTERS, bill.total(PartsSchema.Kind.ADAPTER));
        values.put(
                "",
                TOTAL_POWER,
                rounded(layout.racks().stream()
                        .mapToDouble(rack -> rack.load().power())
                        .sum()));
        values.put("", RACKS, layout.racks().size());
    }

    public static void report(RackLayout layout, MetricValues values) {
        List<CableAssembly> cables = new ArrayList<>();
        long local = 0;
        for (int f = 0; f < layout.cablings().size(); f++) {
            Cabling cabling = layout.cablings().get(f);
            Network network = cabling.fabric().network();
            for (int port : network.interSwitchLinks().toArray()) {
                cables.add(cabling.at(port).assembly());
                local += layout.rackOf(f, port) == layout.rackOf(f, network.peer(port)) ? 1 : 0;
            }
        }
        ToDoubleFunction<ToDoubleFunction<Rack>> most =
                figure -> layout.racks().stream().mapToDouble(figure).max().orElseThrow();
        List<Part> switches = IntStream.range(0, layout.equipment.devices.switches())
                .mapToObj(device -> layout.equipment.partsOf(device).get(0))
                .toList();
        values.put(
                "",
                LENGTH,
                rounded(cables.stream().mapToDouble(CableAssembly::length).sum()));
        values.put(
                "",
                COST,
                rounded(cables.stream().mapToDouble(CableAssembly::price).sum()));
        values.put("", LOCAL, (double) local / cables.size());
        values.put(
                "",
                OPTICAL,
                (double) cables.stream().filter(CableAssembly::isOptical).count() / cables.size());
        values.put(
                "",
                LONGEST,
                rounded(cables.stream().mapToDouble(CableAssembly::length).max().orElse(0)));
        values.put(
                "",
                SWITCH_COST,
                rounded(switches.stream().mapToDouble(Part::price).sum()));
        values.put(
                "",
                SWITCH_POWER,
                rounded(switches.stream().mapToDouble(Part::power).sum()));
        values.put("", COLUMNS, most.applyAsDouble(rack -> rack.position().column() + 1));
        values.put("", ROWS, most.applyAsDouble(rack -> rack.position().row() + 1));
        values.put("", UNITS, rounded(most.applyAsDouble(rack -> rack.load().units())));
        values.put("", POWER, rounded(most.applyAsDouble(rack -> rack.load().power())));
        reportTotals(layout, values);
    }

    /** Sums of decimal amounts lose their binary noise, so that `expect` can hold them to a figure. */
    private static double rounded(double amount) {
        return Math.rint(amount * 1e6) / 1e6;
    }
}
