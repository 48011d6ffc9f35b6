package dev.heddle.layout;

import dev.heddle.catalog.Parameter;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Holds a layout to the capacities that it states. Each rule names the worst case. */
public final class LayoutRules {
    private final RackLayout layout;
    private final ProblemSite site;

    private LayoutRules(RackLayout layout, ProblemSite site) {
        this.layout = layout;
        this.site = site;
    }

    /** The site is that of the layout's properties. */
    public static void check(RackLayout layout, ProblemSite site) {
        LayoutRules rules = new LayoutRules(layout, site);
        ProblemSite.checkAll(List.of(
                () -> rules.checkRacks(Rule.RACK_SPACE, LayoutSchema.RACK_UNITS, Rack::units, "units"),
                () -> rules.checkRacks(Rule.RACK_POWER, LayoutSchema.RACK_POWER, Rack::power, "W"),
                rules::checkReach));
    }

    private void checkRacks(Rule rule, Parameter<Double> capacity, ToDoubleFunction<Rack> need, String unit) {
        double has = layout.properties.get(LayoutSchema.RACK).find(capacity).orElse(Double.POSITIVE_INFINITY);
        List<Rack> over = layout.racks().stream()
                .filter(rack -> need.applyAsDouble(rack) > has + CableModel.TOLERANCE)
                .toList();
        if (!over.isEmpty()) {
            Rack worst = Collections.max(over, Comparator.comparingDouble(need));
            throw capacity.in(LayoutSchema.RACK.in(site))
                    .reject(
                            rule,
                            "rack %d needs %s %s, but has %s"
                                    .formatted(
                                            layout.racks().indexOf(worst),
                                            plain(need.applyAsDouble(worst)),
                                            unit,
                                            plain(has)),
                            (over.size() == 1 ? "" : over.size() + " racks need more than they have; ")
                                    + "spread the switches over more racks");
        }
    }

    private void checkReach() {
        Optional<Double> reach = layout.properties.get(LayoutSchema.CABLES).find(LayoutSchema.OPTICAL_REACH);
        Network network = layout.network;
        List<Integer> over = reach.stream()
                .flatMap(most -> network.interSwitchLinks()
                        .filter(port -> layout.cable(port, Double.NaN).isOptical()
                                && layout.length(port) > most + CableModel.TOLERANCE)
                        .boxed())
                .toList();
        if (!over.isEmpty()) {
            int worst = Collections.max(over, Comparator.comparingDouble(layout::length));
            throw LayoutSchema.OPTICAL_REACH
                    .in(LayoutSchema.CABLES.in(site))
                    .reject(
                            Rule.CABLE_REACH,
                            "the cable %s is %s m long, but optical cables reach %s m"
                                    .formatted(
                                            network.linkName(worst),
                                            plain(layout.length(worst)),
                                            plain(reach.orElseThrow())),
                            (over.size() == 1 ? "" : over.size() + " cables are too long; ")
                                    + "try another floor or placement");
        }
    }

    private static String plain(double amount) {
        return Quantity.of(Math.round(amount * 100) / 100.0, Unit.NONE).toString();
    }
}
