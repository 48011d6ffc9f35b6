package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.layout.floor.CabledFabric;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.parts.CableAssembly;
import dev.heddle.layout.parts.Stock;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Holds a layout to the capacities that it states. Each rule names its worst case first. */
public final class LayoutRules {
    private final RackLayout layout;
    private final ProblemSite layoutSite;
    private final ProblemSite site;

    private LayoutRules(RackLayout layout, ProblemSite layoutSite) {
        this.layout = layout;
        this.layoutSite = layoutSite;
        site = LayoutSchema.SETTINGS.in(layoutSite);
    }

    /** The site is the layout's. */
    public static void check(RackLayout layout, ProblemSite site) {
        LayoutRules rules = new LayoutRules(layout, site);
        ProblemSite.checkAll(List.of(
                () -> rules.checkRacks(Rule.RACK_SPACE, FloorSchema.UNITS, Footprint::units, "units"),
                () -> rules.checkRacks(Rule.RACK_POWER, FloorSchema.POWER, Footprint::power, "W"),
                rules::checkReach,
                () -> layout.equipment.parts.ifPresent(rules::checkStock)));
    }

    private void checkRacks(Rule rule, Parameter<Double> capacity, ToDoubleFunction<Footprint> amount, String unit) {
        ToDoubleFunction<Rack> excess = rack -> amount.applyAsDouble(rack.load())
                - amount.applyAsDouble(rack.site().capacity());
        List<Rack> over = layout.racks().stream()
                .filter(rack -> excess.applyAsDouble(rack) > CableModel.TOLERANCE)
                .sorted(Comparator.comparingDouble(excess).reversed())
                .toList();
        ProblemSite owner = over.stream()
                .limit(1)
                .flatMapToInt(rack -> rack.site().declared().stream())
                .mapToObj(declared ->
                        FloorSchema.SETTINGS.in(FloorSchema.RACKS.in(layoutSite).at(declared)))
                .findFirst()
                .orElse(LayoutSchema.RACK.in(site));
        capacity.in(owner)
                .reportEach(
                        rule,
                        over,
                        rack -> "rack %s needs %s %s, but has %s"
                                .formatted(
                                        rack.name(),
                                        plain(amount.applyAsDouble(rack.load())),
                                        unit,
                                        plain(amount.applyAsDouble(rack.site().capacity()))),
                        layout.hasNamedRacks()
                                ? "give it less to hold, or declare more racks; `rack Name[auto]` takes as many as it needs"
                                : "spread the switches over more racks");
    }

    /** A splitter is named by its farthest leg. */
    private void checkStock(Stock list) {
        record Gap(int fabric, int port, CableAssembly wanted) {}
        List<Gap> gaps = new ArrayList<>();
        for (int f = 0; f < layout.cablings().size(); f++) {
            int fabric = f;
            Cabling cabling = layout.cablings().get(f);
            cabling.cables()
                    .filter(cable -> !cable.assembly().exists())
                    .forEach(cable -> gaps.add(new Gap(
                            fabric,
                            Collections.max(cable.ports(), Comparator.comparingDouble(cabling::distance)),
                            cable.assembly())));
        }
        gaps.sort(Comparator.comparingDouble(gap -> -gap.wanted().length()));
        LayoutSchema.PARTS
                .in(site)
                .reportEach(
                        Rule.CABLE_REACH,
                        gaps,
                        gap -> {
                            CabledFabric fabric =
                                    layout.cablings().get(gap.fabric()).fabric();
                            return "no %s of `%s` carries %s over the %s m from %s to %s"
                                    .formatted(
                                            gap.wanted().legs() > 1 ? "splitter" : "cable",
                                            list.name(),
                                            DataRates.format(fabric.linkRate().applyAsDouble(gap.port())),
                                            plain(gap.wanted().length()),
                                            end(gap.fabric(), gap.port()),
                                            end(gap.fabric(), fabric.network().peer(gap.port())));
                        },
                        "add a longer stock length, and for a fibre a transceiver that reaches as far; or move the racks");
    }

    private String end(int fabric, int port) {
        return layout.portName(fabric, port) + " in rack "
                + layout.racks().get(layout.rackOf(fabric, port)).name();
    }

    private void checkReach() {
        Optional<Double> reach = layout.properties.get(LayoutSchema.CABLES).find(LayoutSchema.OPTICAL_REACH);
        double most = reach.orElse(Double.POSITIVE_INFINITY) + CableModel.TOLERANCE;
        List<Map.Entry<String, Double>> over = layout.cablings().stream()
                .flatMap(cabling -> cabling.fabric()
                        .network()
                        .interSwitchLinks()
                        .filter(port -> cabling.at(port).assembly().isOptical() && cabling.distance(port) > most)
                        .mapToObj(port -> Map.entry(cabling.fabric().network().linkName(port), cabling.distance(port))))
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .toList();
        LayoutSchema.OPTICAL_REACH
                .in(LayoutSchema.CABLES.in(site))
                .reportEach(
                        Rule.CABLE_REACH,
                        over,
                        cable -> "the cable %s is %s m long, but optical cables reach %s m"
                                .formatted(cable.getKey(), plain(cable.getValue()), plain(reach.orElseThrow())),
                        "try another floor or placement");
    }

    static String plain(double amount) {
        return Quantity.of(Math.round(amount * 100) / 100.0, Unit.NONE).toString();
    }
}
