package dev.heddle.layout;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@code layout} holds. */
public final class LayoutSchema {

    private static final ValueType<Integer> RACK_COUNT = QuantityTypes.count(1, FloorSchema.MAX_RACKS);
    private static final ValueType<Integer> COORDINATE = FloorSchema.COORDINATE;
    private static final ValueType<Double> LENGTH = QuantityTypes.real(0, 10_000, Unit.METRES);
    private static final ValueType<Double> SIDE = QuantityTypes.real(0.01, 100, Unit.METRES);
    private static final ValueType<Double> POWER = FloorSchema.WATTS;
    private static final ValueType<Double> UNITS = FloorSchema.HEIGHT;

    static final Parameter<Double> WIDTH =
            Parameter.of("width", SIDE, Quantity.of(60, Unit.CENTIMETRES), "From one column of racks to the next.");
    static final Parameter<Double> DEPTH = Parameter.of(
            "depth", SIDE, Quantity.of(210, Unit.CENTIMETRES), "From one row of racks to the next, aisle included.");
    public static final Schema OF_RACK = Schema.of("`rack`", WIDTH, DEPTH, FloorSchema.UNITS, FloorSchema.POWER)
            .advising(
                    "it belongs to a named rack, such as `rack Left { ... }`",
                    List.of(FloorSchema.HOLDS.name(), FloorSchema.ROW.name(), FloorSchema.COLUMN.name()));

    static final Parameter<Double> INSIDE =
            Parameter.of("inside", SIDE, Quantity.of(1, Unit.METRES), "The length of a cable within a rack.");
    static final Parameter<Double> OVERHEAD = Parameter.of(
            "overhead",
            LENGTH,
            Quantity.of(2, Unit.METRES),
            "What a cable between racks needs beyond their Manhattan distance.");
    static final Parameter<Double> RATE = Parameter.optional(
            "rate",
            DataRates.POSITIVE,
            "The rate by which cables are priced; that of an InfiniBand link, or else 40 Gbps, if left out.");
    static final Parameter<CablePrices> PRICES =
            Parameter.of("prices", CablePrices.ALL, Value.Term.of("besta_hoefler"), "What a cable costs.");
    static final Parameter<Double> COPPER_REACH = Parameter.optional(
            "copper_reach",
            LENGTH,
            "Cables up to this length are copper, and the others optical. If left out, those within a rack are copper.");
    static final Parameter<Double> OPTICAL_REACH =
            Parameter.optional("optical_reach", LENGTH, "The longest cable that can be had; not checked if left out.");
    static final Parameter<Double> CYCLE = Parameter.of(
            "cycle",
            QuantityTypes.real(0.01, 1000, Unit.NANOSECONDS),
            Quantity.of(1, Unit.NANOSECONDS),
            "On a flit fabric: how long a cycle lasts. A cable delays by 5 ns per metre, rounded up to cycles.");
    public static final Schema INFINIBAND_CABLES = Schema.of(
                    "`cables`", INSIDE, OVERHEAD, RATE, PRICES, COPPER_REACH, OPTICAL_REACH)
            .advising("an InfiniBand fabric has no cycles", List.of(CYCLE.name()));
    public static final Schema OF_CABLES = INFINIBAND_CABLES.plus(CYCLE);

    static final Parameter<Double> SWITCH_UNITS = Parameter.of("units", UNITS, Quantity.of(1), "The height of each.");
    static final Parameter<Double> SWITCH_POWER = Parameter.of(
            "power",
            POWER,
            Quantity.of(0, Unit.WATTS),
            "The part of a switch's power that does not depend on its ports.");
    static final Parameter<Double> PORT_POWER =
            Parameter.of("port_power", POWER, Quantity.of(2.8, Unit.WATTS), "What each port adds, those of hosts too.");
    public static final Parameter<Double> SWITCH_PRICE = Parameter.of(
            "price",
            QuantityTypes.real(-1e9, 1e9, Unit.DOLLARS),
            Quantity.of(-892.3, Unit.DOLLARS),
            "The part of a switch's price that does not depend on its ports. The default is negative because it comes from a linear fit, but a whole switch never costs less than 0.");
    public static final Parameter<Double> PORT_PRICE =
            Parameter.of("port_price", CablePrices.AMOUNT, Quantity.of(350.4, Unit.DOLLARS), "What each port adds.");
    public static final Schema OF_SWITCHES =
            Schema.of("`switches`", SWITCH_UNITS, SWITCH_POWER, PORT_POWER, SWITCH_PRICE, PORT_PRICE);

    static final Parameter<Double> HOST_UNITS = Parameter.of("units", UNITS, Quantity.of(0), "The height of each.");
    static final Parameter<Double> HOST_POWER = Parameter.of(
            "power", POWER, Quantity.of(0, Unit.WATTS), "What each draws, without the adapters of a parts list.");
    public static final Schema OF_HOSTS = Schema.of("`hosts`", HOST_UNITS, HOST_POWER);

    static final Parameter<Integer> RACKS = Parameter.optional(
            "racks", RACK_COUNT, "If left out, as many as are assigned, or as the topology has groups.");
    static final Parameter<Integer> COLUMNS = Parameter.optional(
            "columns",
            RACK_COUNT,
            "Racks in a row of the floor. If left out, the number that makes the cables shortest or, with named racks, the floor square.");
    static final Parameter<List<Map.Entry<Integer, Integer>>> POSITIONS = Parameter.optional(
            "positions",
            ValueTypes.nonEmptyList(ValueTypes.pair(COORDINATE, COORDINATE, Optional.empty())),
            "In place of `columns`: each rack's column and row, as in `[0: 0, 1: 0, 0: 1]`.");
    public static final Parameter<RackPlacement> PLACEMENT =
            Parameter.of("placement", PlacementCatalog.ALL, Value.Term.of("auto"), "Which switches share a rack.");
    static final Parameter<Settings> RACK = Parameter.block("rack", OF_RACK, "A block: what each rack is like.");
    static final Parameter<Settings> CABLES =
            Parameter.block("cables", OF_CABLES, "A block: lengths, media and prices.");
    public static final Parameter<Settings> SWITCHES =
            Parameter.block("switches", OF_SWITCHES, "A block: the height, power and price of a switch.");
    static final Parameter<Settings> HOSTS =
            Parameter.block("hosts", OF_HOSTS, "A block: the height and power of a host.");

    public static final Parameter<String> PARTS = Parameter.optional(
            "parts",
            ValueTypes.NAME,
            "The list from which switches, adapters and cables are bought; the prices of `switches` and `cables` hold if left out.");

    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", properties(Dimension.CYCLES), "The layout's properties.");
    public static final Parameter<Settings> PARTS_LIST =
            Parameter.optional("parts", PartsSchema.SCHEMA, "The list that the properties name.");

    private LayoutSchema() {}

    public static Schema properties(Dimension clock) {
        return Schema.of(
                        "a layout",
                        RACKS,
                        COLUMNS,
                        POSITIONS,
                        PLACEMENT,
                        PARTS,
                        RACK,
                        CABLES.holding(clock == Dimension.TIME ? INFINIBAND_CABLES : OF_CABLES),
                        SWITCHES,
                        HOSTS)
                .advising("it belongs inside `cables { ... }`", OF_CABLES.names())
                .advising("it belongs inside `rack { ... }`", OF_RACK.names())
                .advising(
                        "a layout has no chance of its own; sweep the `seed` of its topology or placement",
                        List.of("seed", "repeat"));
    }
}
