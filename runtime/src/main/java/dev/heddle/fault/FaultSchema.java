package dev.heddle.fault;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a {@code faults} declaration holds. */
public final class FaultSchema {
    public static final int MAX_EVENTS = 10_000;
    public static final double LEAST_SHARE = 0.01;

    public static final Parameter<Long> SEED = Parameter.of(
            "seed",
            QuantityTypes.seed(),
            Quantity.of(1),
            "The seed of the random faults, which do not follow an experiment's.");
    public static final Parameter<Long> MANAGER_DELAY = Parameter.of(
            "subnet_manager_delay",
            QuantityTypes.time(0),
            Quantity.of(100, Unit.MICROSECONDS),
            "On an InfiniBand fabric: from a switch's hearing of a fault to the change of its tables.");

    public static final Parameter<Integer> SET_ASIDE_BUFFER = Parameter.optional(
            "set_aside_buffer",
            QuantityTypes.count(1, 1_000_000, Unit.PACKETS),
            "How many packets each switch can set aside while tables change. If left out, one for each flit or 64-byte block of its input buffers, and at least "
                    + SetAsideStores.LEAST_DEFAULT_SIZE + ".");
    public static final Schema PROPERTIES = Schema.of("a schedule", SEED, MANAGER_DELAY, SET_ASIDE_BUFFER);
    public static final Schema FLIT_PROPERTIES = Schema.of("a schedule", SEED, SET_ASIDE_BUFFER)
            .advising("only an InfiniBand fabric has a subnet manager", List.of(MANAGER_DELAY.name()));

    public static final Parameter<Integer> COUNT = Parameter.optional(
            "count",
            QuantityTypes.count(0, MAX_EVENTS),
            "So many fail: all at `start`, or at random times from then to `stop`. Give this or `mtbf`.");
    public static final Parameter<Long> MTBF = Parameter.optional(
            "mtbf",
            QuantityTypes.time(1),
            "The mean time between two failures anywhere in the fabric; the gaps are exponential.");
    public static final Parameter<Long> START =
            Parameter.optional("start", QuantityTypes.time(0), "When the failures begin; at time 0 if left out.");
    public static final Parameter<Long> STOP = Parameter.optional(
            "stop", QuantityTypes.time(1), "When they end; with `mtbf`, at the end of the window if left out.");
    public static final Parameter<Long> REPAIR_AFTER = Parameter.optional(
            "repair_after", QuantityTypes.time(1), "How long each failure lasts; for good if left out.");

    public static final Schema RANDOM_PROPERTIES = Schema.of("`random`", COUNT, MTBF, START, STOP, REPAIR_AFTER);

    public static final Parameter<Kind> KIND = Parameter.required("kind", ValueTypes.choice(Kind.class), "What fails.");
    private static final Parameter<Kind> DRAWN_KIND = Parameter.required(
            KIND.name(),
            ValueTypes.choice(
                    List.of(Kind.LINK, Kind.SWITCH, Kind.HOST),
                    kind -> kind.name().toLowerCase(Locale.ROOT)),
            "What fails.");
    public static final Parameter<Long> TIME = Parameter.required("at", QuantityTypes.time(0), "Counted from time 0.");
    public static final Parameter<Fault.Action> ACTION =
            Parameter.required("action", ValueTypes.choice(Fault.Action.class), "What happens.");
    public static final Parameter<Value> NODES = Parameter.required("nodes", NodeNames.NODES, "The switches or hosts.");
    static final Parameter<List<Value>> RACKS =
            Parameter.required(NODES.name(), ValueTypes.nonEmptyList(NodeNames.NODES), "The racks, by name or number.");
    public static final Parameter<Value> LEFT = Parameter.required("left", NodeNames.NODES, "One end of the link.");
    public static final Parameter<Value> RIGHT = Parameter.required("right", NodeNames.NODES, "The other end.");
    public static final Parameter<Quantity> TO = Parameter.optional(
            "to",
            QuantityTypes.quantity(
                    new QuantityTypes.Bounds(Quantity.of(1, Unit.PERCENT), Quantity.of(100, Unit.PERCENT), false),
                    new QuantityTypes.Bounds(
                            Quantity.of(1, Unit.MEGABITS_PER_SECOND),
                            Quantity.of(10_000, Unit.GIGABITS_PER_SECOND),
                            false)),
            "The rate of a degraded link.");
    public static final Parameter<Settings> OF_RANDOM =
            Parameter.block("settings", RANDOM_PROPERTIES, "How they are drawn.");

    public static final Parameter<String> NAME = Parameter.required("name", ValueTypes.NAME, "The schedule's name.");
    public static final Parameter<Settings> SETTINGS = Parameter.of(
            "settings",
            Schema.chosenBy((settings, clock) -> clock == Dimension.TIME ? PROPERTIES : FLIT_PROPERTIES),
            Value.Block.of(),
            "The schedule's properties.");
    public static final Parameter<List<Settings>> EVENTS =
            Parameter.blocks("events", Schema.chosenBy((event, clock) -> event(event)), "The faults at stated times.");
    public static final Parameter<List<Settings>> RANDOM =
            Parameter.blocks("random", Schema.of("`random`", DRAWN_KIND, OF_RANDOM), "The faults that are drawn.");

    public static final Schema SCHEMA = Schema.of("a schedule", NAME, SETTINGS, EVENTS, RANDOM);

    public enum Kind {
        LINK,
        SWITCH,
        HOST,
        RACK
    }

    private FaultSchema() {}

    private static Schema event(Value event) {
        Schema common = Schema.of("a fault", TIME, ACTION, KIND, TO);
        return event.find(KIND.name()).equals(Optional.of(Value.Term.of("link")))
                ? common.plus(LEFT, WiredTopology.LEFT_PORT, RIGHT, WiredTopology.RIGHT_PORT)
                : common.plus(isOfRack(event) ? RACKS : NODES);
    }

    private static boolean isOfRack(Value event) {
        return event.find(KIND.name()).equals(Optional.of(Value.Term.of("rack")));
    }

    /** Such a schedule means something only with an experiment's layout. */
    public static boolean namesRacks(Settings schedule) {
        return schedule.get(EVENTS).stream().anyMatch(event -> isOfRack(event.block()));
    }
}
