package dev.heddle.layout.parts;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@code parts} list holds. */
public final class PartsSchema {
    private static final ValueType<Double> MONEY = QuantityTypes.real(0, 1e9, Unit.DOLLARS);
    private static final ValueType<Double> LENGTH = QuantityTypes.real(0.01, 100_000, Unit.METRES);

    static final Parameter<String> DESCRIPTION = Parameter.optional(
            "description",
            ValueTypes.text("[^\\p{Cntrl}]{1,200}", "a line of up to 200 characters, in quotes"),
            "What the bill calls it; its name if left out.");
    static final Parameter<Double> PRICE = Parameter.required("price", MONEY, "Of each.");
    static final Parameter<Double> POWER = Parameter.of(
            "power",
            QuantityTypes.real(0, 10_000_000, Unit.WATTS),
            Quantity.of(0, Unit.WATTS),
            "What each draws; for a cable, each of its ends.");
    static final Parameter<Double> RATE = Parameter.required(
            "rate", DataRates.POSITIVE, "The fastest link that one port, or one leg of a cable, can carry.");
    static final Parameter<Integer> PORTS =
            Parameter.required("ports", QuantityTypes.count(1, Network.MAX_RADIX), "The sockets for cables.");
    static final Parameter<Double> UNITS =
            Parameter.of("units", QuantityTypes.real(0, 10_000, Unit.NONE), Quantity.of(1), "Its height.");
    static final Parameter<Double> REACH = Parameter.required("reach", LENGTH, "The longest fibre that it can drive.");
    static final Parameter<Medium> MEDIUM = Parameter.required(
            "medium",
            ValueTypes.choice(Medium.class),
            "An `optical` cable has its transceivers built in. A `fibre` needs one at each end, and carries any rate.");
    static final Parameter<Double> CABLE_RATE = RATE.withoutDefault();
    static final Parameter<List<Map.Entry<Double, Double>>> LENGTHS = Parameter.required(
            "lengths",
            ValueTypes.nonEmptyList(ValueTypes.pair(LENGTH, MONEY, Optional.empty())),
            "Each stock length with its price, as in `[1 m: 90 $, 3 m: 140 $]`.");
    static final Parameter<Integer> LEGS = Parameter.of(
            "legs",
            QuantityTypes.count(1, 8),
            Quantity.of(1),
            "With more than one it is a splitter, which joins one socket of a switch to so many endpoints.");

    public static final Schema SWITCH = Schema.of("a switch", PORTS, RATE, PRICE, POWER, UNITS, DESCRIPTION);
    public static final Schema ADAPTER =
            Schema.of("an adapter", PORTS.withDefault(Quantity.of(1)), RATE, PRICE, POWER, DESCRIPTION);
    public static final Schema TRANSCEIVER = Schema.of("a transceiver", RATE, REACH, PRICE, POWER, DESCRIPTION);
    public static final Schema CABLE = Schema.of("a cable", MEDIUM, CABLE_RATE, LENGTHS, LEGS, POWER, DESCRIPTION)
            .advising("each stock length has its price, in `lengths`", List.of(PRICE.name(), "length"));

    public static final Parameter<String> NAME =
            Parameter.required("name", ValueTypes.NAME, "The name of the list, or of a part.");
    public static final Parameter<Kind> KIND =
            Parameter.required("kind", ValueTypes.choice(Kind.class), "What the part is.");
    public static final Parameter<Settings> SETTINGS = Parameter.block("settings", SWITCH, "The part's properties.");
    public static final Parameter<List<Settings>> PARTS = Parameter.blocks(
            "parts",
            Schema.chosenBy((part, clock) -> Schema.of("a part", NAME, KIND, SETTINGS.holding(schemaOf(part)))),
            "What can be bought.");
    public static final Schema SCHEMA = Schema.of("a parts list", NAME, PARTS);

    /** In the order of a bill. */
    public enum Kind {
        SWITCH,
        ADAPTER,
        TRANSCEIVER,
        CABLE
    }

    enum Medium {
        COPPER,
        OPTICAL,
        FIBRE
    }

    private PartsSchema() {}

    private static Schema schemaOf(Value part) {
        return switch (part.find(KIND.name()).map(Value::toString).orElse("")) {
            case "adapter" -> ADAPTER;
            case "transceiver" -> TRANSCEIVER;
            case "cable" -> CABLE;
            default -> SWITCH;
        };
    }
}
