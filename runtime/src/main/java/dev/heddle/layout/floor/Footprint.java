package dev.heddle.layout.floor;

/** Height in rack units and power in watts: what a device takes, or what a rack has, which may be infinite. */
public record Footprint(double units, double power) {
    public static final Footprint NONE = new Footprint(0, 0);

    /** So that decimal amounts which add up to exactly a limit, summed in binary, are within it. */
    public static final double TOLERANCE = 1e-9;

    public Footprint plus(Footprint other) {
        return new Footprint(units + other.units, power + other.power);
    }

    public Footprint minus(Footprint other) {
        return new Footprint(units - other.units, power - other.power);
    }

    public boolean fitsInto(Footprint room) {
        return units <= room.units + TOLERANCE && power <= room.power + TOLERANCE;
    }
}
