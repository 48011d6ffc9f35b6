package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Settings;
import dev.heddle.layout.floor.FloorPosition;
import dev.heddle.layout.floor.Footprint;
import dev.heddle.layout.parts.CableAssembly;
import dev.heddle.layout.parts.Part;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.layout.parts.Stock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The length, medium and price of a cable, from where its ends stand. Lengths are in metres. */
final class CableModel {
    static final double TOLERANCE = Footprint.TOLERANCE;
    private static final double PENALTY_PER_METRE = 1e4;

    private final double width;
    private final double depth;
    private final double inside;
    private final double overhead;
    private final Optional<Double> copperReach;
    private final Optional<Stock> parts;
    private final CablePrices prices;

    private final Map<Need, CableAssembly> known = new HashMap<>();

    private record Need(double length, boolean isOptical, double rate) {}

    CableModel(Settings properties, Optional<Stock> parts) {
        this.parts = parts;
        Settings cables = properties.get(LayoutSchema.CABLES);
        width = properties.get(LayoutSchema.RACK).get(LayoutSchema.WIDTH);
        depth = properties.get(LayoutSchema.RACK).get(LayoutSchema.DEPTH);
        inside = cables.get(LayoutSchema.INSIDE);
        overhead = cables.get(LayoutSchema.OVERHEAD);
        copperReach = cables.find(LayoutSchema.COPPER_REACH);

        prices = cables.get(LayoutSchema.PRICES);
    }

    double length(FloorPosition from, FloorPosition to) {
        return from.equals(to)
                ? inside
                : width * Math.abs(from.column() - to.column()) + depth * Math.abs(from.row() - to.row()) + overhead;
    }

    private boolean isOptical(FloorPosition from, FloorPosition to) {
        return copperReach.isPresent() ? length(from, to) > copperReach.get() + TOLERANCE : !from.equals(to);
    }

    /** From the parts list if there is one, and else cut to length. The rate is in bytes per picosecond. */
    CableAssembly cable(FloorPosition from, FloorPosition to, double rate) {
        return known.computeIfAbsent(
                new Need(length(from, to), isOptical(from, to), rate),
                need -> parts.map(list -> list.cable(need.length(), rate, 1)).orElseGet(() -> cutToLength(need)));
    }

    /** For a search. Where no cable fits, the price is high and grows with the distance. */
    double price(FloorPosition from, FloorPosition to, double rate) {
        return parts.isEmpty()
                ? prices.of(length(from, to), isOptical(from, to), DataRates.gigabits(rate))
                : Math.min(cable(from, to, rate).price(), PENALTY_PER_METRE * length(from, to));
    }

    private CableAssembly cutToLength(Need need) {
        Part cable = new Part(
                PartsSchema.Kind.CABLE,
                "%s cable, %s m, %s"
                        .formatted(
                                need.isOptical() ? "optical" : "copper",
                                LayoutRules.plain(need.length()),
                                DataRates.format(need.rate())),
                prices.of(need.length(), need.isOptical(), DataRates.gigabits(need.rate())),
                0);
        return new CableAssembly(need.length(), need.isOptical(), List.of(cable), 1, 0, 0);
    }
}
