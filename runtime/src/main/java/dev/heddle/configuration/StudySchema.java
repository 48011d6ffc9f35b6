package dev.heddle.configuration;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.infiniband.borrowing.QueueStudy;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.metric.Expectation;
import dev.heddle.value.Quantity;
import java.util.List;

/** What every kind of study holds. */
public final class StudySchema {
    public static final int MAX_RUNS = 100_000;

    public static final Parameter<String> NAME = Parameter.required("name", ValueTypes.NAME, "The study's name.");
    public static final Parameter<Long> SEED =
            Parameter.of("seed", QuantityTypes.seed(), Quantity.of(1), "The seed of the first run.");
    public static final Parameter<Integer> REPEAT = Parameter.of(
            "repeat",
            QuantityTypes.count(1, MAX_RUNS),
            Quantity.of(1),
            "Runs at each sweep point, with seeds counting up from `seed`.");
    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", Schema.of("a study", SEED, REPEAT), "The study's properties.");
    public static final Parameter<List<Settings>> EXPECTATIONS =
            Parameter.blocks("expectations", Expectation.SCHEMA, "Claims about each run.");

    public static final Schema QUEUE_PROPERTIES = QueueStudy.PROPERTIES.plus(SEED, REPEAT);
    static final Schema QUEUE = Schema.of("a queue", NAME, SETTINGS.holding(QUEUE_PROPERTIES), EXPECTATIONS);

    public static final Parameter<List<Settings>> OTHER_FABRICS = Parameter.optional(
            "fabrics", ValueTypes.nonEmptyList(FabricSchema.SCHEMA), "The other fabrics on a layout's floor.");
    public static final Parameter<Integer> OWN_PLACE = Parameter.optional(
            "own_place", QuantityTypes.count(0, 1000), "How many of those come before the configuration's own fabric.");

    static final ValueType<Settings> LAYOUT = Schema.chosenBy((layout, clock) -> Schema.of(
            "a layout",
            NAME,
            SETTINGS.holding(LayoutSchema.properties(clock)),
            FloorSchema.RACKS,
            FloorSchema.HOSTS,
            LayoutSchema.PARTS_LIST,
            OTHER_FABRICS,
            OWN_PLACE,
            EXPECTATIONS));

    private StudySchema() {}
}
