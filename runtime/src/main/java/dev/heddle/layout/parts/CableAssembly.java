package dev.heddle.layout.parts;

import java.util.List;

/**
 * A cable with the transceivers that it needs.
 *
 * @param length in metres
 * @param parts the cable first; none if nothing fits, and then the length is the distance to be bridged
 * @param legs the links that it carries
 * @param nearPower what its end in the switch draws, in watts
 * @param farPower what each other end does
 */
public record CableAssembly(
        double length, boolean isOptical, List<Part> parts, int legs, double nearPower, double farPower) {
    static CableAssembly missing(double distance, int legs) {
        return new CableAssembly(distance, false, List.of(), legs, 0, 0);
    }

    public boolean exists() {
        return !parts.isEmpty();
    }

    /** Infinite if nothing fits. */
    public double price() {
        return exists() ? parts.stream().mapToDouble(Part::price).sum() : Double.POSITIVE_INFINITY;
    }
}
