package dev.heddle.layout;

import dev.heddle.catalog.Parameter;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Holds a layout to the capacities that it states. Each rule names its worst case first. */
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
        ToDoubleFunction<Integer> needs =
                rack -> need.applyAsDouble(layout.racks().get(rack));
        capacity.in(LayoutSchema.RACK.in(site))
                .reportEach(
                        rule,
                        IntStream.range(0, layout.racks().size())
                                .boxed()
                                .filter(rack -> needs.applyAsDouble(rack) > has + CableModel.TOLERANCE)
                                .sorted(Comparator.comparingDouble(needs).reversed())
                                .toList(),
                        rack -> "rack %d needs %s %s, but has %s"
                                .formatted(rack, plain(needs.applyAsDouble(rack)), unit, plain(has)),
                        "spread the switches over more racks");
    }

    private void checkReach() {
        Optional<Double> reach = layout.properties.get(LayoutSchema.CABLES).find(LayoutSchema.OPTICAL_REACH);
        Network network = layout.network;
        List<Integer> over = reach.stream()
                .flatMap(most -> network.interSwitchLinks()
                        .filter(port -> layout.cable(port, Double.NaN).isOptical()
                                && layout.length(port) > most + CableModel.TOLERANCE)
                        .boxed())
                .sorted(Comparator.comparingDouble(port -> -layout.length(port)))
                .toList();
        LayoutSchema.OPTICAL_REACH
                .in(LayoutSchema.CABLES.in(site))
                .reportEach(
                        Rule.CABLE_REACH,
                        over,
                        port -> "the cable %s is %s m long, but optical cables reach %s m"
                                .formatted(
                                        network.linkName(port), plain(layout.length(port)), plain(reach.orElseThrow())),
                        "try another floor or placement");
    }

    private static String plain(double amount) {
        return Quantity.of(Math.round(amount * 100) / 100.0, Unit.NONE).toString();
    }
}
