package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Settings;
import java.util.Optional;

/** The length, medium and price of a cable, from where its ends stand. Lengths are in metres. */
final class CableModel {
    private static final double USUAL_GBPS = 40;

    /** So that a length of exactly the reach, summed in binary, is within it. */
    static final double TOLERANCE = 1e-9;

    private final double width;
    private final double depth;
    private final double inside;
    private final double overhead;
    private final Optional<Double> copperReach;
    private final Optional<Double> rate;
    private final CablePrices prices;

    CableModel(Settings properties) {
        Settings cables = properties.get(LayoutSchema.CABLES);
        width = properties.get(LayoutSchema.RACK).get(LayoutSchema.WIDTH);
        depth = properties.get(LayoutSchema.RACK).get(LayoutSchema.DEPTH);
        inside = cables.get(LayoutSchema.INSIDE);
        overhead = cables.get(LayoutSchema.OVERHEAD);
        copperReach = cables.find(LayoutSchema.COPPER_REACH);
        rate = cables.find(LayoutSchema.RATE);
        prices = cables.get(LayoutSchema.PRICES);
    }

    double length(FloorPosition from, FloorPosition to) {
        return from.equals(to)
                ? inside
                : width * Math.abs(from.column() - to.column()) + depth * Math.abs(from.row() - to.row()) + overhead;
    }

    boolean isOptical(FloorPosition from, FloorPosition to) {
        return copperReach.isPresent() ? length(from, to) > copperReach.get() + TOLERANCE : !from.equals(to);
    }

    /** The link's rate is in bytes per picosecond, or NaN on a flit fabric. */
    double price(FloorPosition from, FloorPosition to, double linkRate) {
        double priced = rate.isPresent() ? rate.get() : linkRate;
        return prices.of(
                length(from, to), isOptical(from, to), Double.isNaN(priced) ? USUAL_GBPS : DataRates.gigabits(priced));
    }
}
