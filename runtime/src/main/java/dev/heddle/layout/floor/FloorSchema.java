package dev.heddle.layout.floor;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;

/** The named racks of a layout, and its hosts that differ from the others. */
public final class FloorSchema {
    public static final int MAX_RACKS = 4096;
    public static final ValueType<Integer> COORDINATE = QuantityTypes.count(0, MAX_RACKS - 1);
    public static final ValueType<Double> WATTS = QuantityTypes.real(0, 10_000_000, Unit.WATTS);
    public static final ValueType<Double> HEIGHT = QuantityTypes.real(0, 10_000, Unit.NONE);

    public static final Parameter<Double> UNITS =
            Parameter.optional("units", HEIGHT, "The height that a rack holds; not checked if left out.");
    public static final Parameter<Double> POWER =
            Parameter.optional("power", WATTS, "The power that a rack has; not checked if left out.");
    public static final Parameter<Value> HOLDS = Parameter.optional(
            "holds",
            NodeNames.NODES,
            "Of named racks: their hosts and switches. A fabric's name stands for all its switches. Racks that leave it out share the rest.");
    public static final Parameter<List<Integer>> ROW = Parameter.optional(
            "row",
            ValueTypes.nonEmptyList(COORDINATE),
            "Of named racks: their row, or the rows that they are spread over. They take the first free places if left out.");
    public static final Parameter<Integer> COLUMN = Parameter.optional(
            "column",
            COORDINATE,
            "Of named racks: where they begin in each `row`; after the racks declared before if left out.");
    public static final Schema RACK = Schema.of("a named rack", UNITS, POWER, HOLDS, ROW, COLUMN)
            .advising("all racks stand on one grid, so it belongs inside `rack { ... }`", List.of("width", "depth"));

    private static final Value AUTO = Value.Term.of("auto");
    private static final ValueType<Integer> COUNT = QuantityTypes.count(1, MAX_RACKS);

    public static final Parameter<String> NAME =
            Parameter.required("name", ValueTypes.NAME, "The name of a rack, or of an array of them.");
    public static final Parameter<Optional<Integer>> SIZE = Parameter.optional(
            "size",
            ValueTypes.of(
                    COUNT.describe() + ", or `auto`",
                    (value, reading) -> value.equals(AUTO) ? value : COUNT.conform(value, reading),
                    value -> value.equals(AUTO) ? Optional.empty() : Optional.of(COUNT.decode(value))),
            "The racks of an array; with `auto`, as few as will do.");
    public static final Parameter<Settings> SETTINGS = Parameter.block("settings", RACK, "The properties.");
    public static final Parameter<List<Settings>> RACKS = Parameter.optional(
            "racks", ValueTypes.nonEmptyList(Schema.of("a named rack", NAME, SIZE, SETTINGS)), "The named racks.");

    public static final Parameter<Value> NODES = Parameter.required("nodes", NodeNames.NODES, "The hosts that differ.");
    public static final Parameter<List<Settings>> HOSTS = Parameter.optional(
            "hosts",
            ValueTypes.nonEmptyList(
                    Schema.of("`hosts on`", NODES, SETTINGS.holding(Schema.of("`hosts`", UNITS, POWER)))),
            "The hosts that have another height or power than the others.");

    private FloorSchema() {}
}
