package dev.heddle.layout.parts;

/** A line of a bill, without its quantity. The price is in dollars, and the power in watts. */
public record Part(PartsSchema.Kind kind, String name, double price, double power) {}
