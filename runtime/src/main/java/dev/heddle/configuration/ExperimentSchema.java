package dev.heddle.configuration;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.metric.Rates;
import dev.heddle.metric.Window;
import dev.heddle.throttle.Throttle;
import dev.heddle.throttle.Throttles;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.TraceWorkload;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/** What an {@code experiment} holds, which depends on how its fabric counts time. */
public final class ExperimentSchema {
    public static final Parameter<Long> WARMUP = Parameter.of(
            "warmup",
            Amounts.time(0),
            Quantity.of(3000, Unit.CYCLES),
            "Simulated before measuring begins. The default is 100 us on an InfiniBand fabric, and 0 if all traffics are traces.");
    public static final Parameter<Long> MEASURE = Parameter.of(
            "measure",
            Amounts.time(1),
            Quantity.of(10_000, Unit.CYCLES),
            "The length of the window. The default is 1 ms on an InfiniBand fabric; if all traffics are traces, it is until their last packet has arrived.");
    /** In place of a schedule's or a layout's name. */
    public static final String NONE = "none";

    public static final Parameter<String> LAYOUT = Parameter.optional(
            "layout",
            Types.NAME,
            "A layout of the same fabric, whose cables then decide every link's delay; or `none`.");
    public static final Parameter<String> FAULTS =
            Parameter.optional("faults", Types.NAME, "A schedule of faults on the same fabric, or `none`.");
    public static final Parameter<Throttle.Factory> THROTTLE =
            Parameter.optional("throttle", Throttles.ALL, "How hosts hold new packets back; `none` if left out.");
    public static final Parameter<Long> INTERVAL = Parameter.optional(
            "interval",
            Amounts.time(1),
            "Asks for time series, with a point for each such interval. With `faults` or `throttle` there are 40 to 100 points unasked.");
    public static final Parameter<Goal> FIND =
            Parameter.optional("find", Goal.ALL, "Makes each run a search over the load.");
    public static final Parameter<String> LEVEL =
            Parameter.optional("level", Types.NAME, "The service level; the one numbered 0 if left out.");
    public static final Parameter<Double> RESERVE = Parameter.optional(
            "reserve",
            Rates.POSITIVE,
            "What each source asks to be guaranteed from `start` to `stop`. If a port on its routes cannot, the traffic sends nothing. It needs `arbitration = auto`.");

    public static final Schema PROPERTIES = properties(WARMUP, MEASURE);
    public static final Schema FLIT_TRAFFIC = SyntheticWorkload.IN_FLITS
            .plus(TraceWorkload.TRACE.withoutDefault())
            .advising(
                    FabricSchema.NEEDS_STANDARD, List.of(LEVEL.name(), RESERVE.name(), SyntheticWorkload.RATE.name()));
    public static final Schema INFINIBAND_TRAFFIC =
            SyntheticWorkload.IN_BYTES.plus(LEVEL, RESERVE, TraceWorkload.TRACE.withoutDefault());

    public static final Parameter<String> NAME = Parameter.required("name", Types.NAME, "The traffic's name.");
    public static final Parameter<Settings> OF_TRAFFIC = Parameter.of(
            "settings",
            Schema.chosenBy((traffic, clock) -> traffic(isTrace(traffic), clock)),
            Value.Block.of(),
            "The traffic's properties.");
    public static final Parameter<List<Settings>> TRAFFICS =
            Parameter.blocks("traffics", Schema.of("a traffic", NAME, OF_TRAFFIC), "What the hosts send.");

    static final Type<Settings> SCHEMA = Schema.chosenBy((experiment, clock) -> Schema.of(
            "an experiment",
            StudySchema.NAME,
            StudySchema.SETTINGS.holding(properties(experiment, clock)),
            TRAFFICS,
            StudySchema.EXPECTATIONS));

    private ExperimentSchema() {}

    public static Window window(Settings experiment) {
        Settings properties = experiment.get(StudySchema.SETTINGS);
        long start = properties.get(WARMUP);
        return new Window(
                start, properties.find(MEASURE).map(length -> start + length).orElse(Window.OPEN));
    }

    private static Schema properties(Value experiment, Dimension clock) {
        if (onlyTraces(experiment)) {
            return properties(WARMUP.withDefault(Quantity.of(0, clock.usualUnit())), MEASURE.withoutDefault());
        }
        return properties(clock);
    }

    public static Schema properties(Dimension clock) {
        return clock == Dimension.CYCLES
                ? PROPERTIES
                : properties(
                        WARMUP.withDefault(Quantity.of(100, Unit.MICROSECONDS)),
                        MEASURE.withDefault(Quantity.of(1, Unit.MILLISECONDS)));
    }

    private static Schema properties(Parameter<Long> warmup, Parameter<Long> measure) {
        return Schema.of(
                        "an experiment",
                        warmup,
                        measure,
                        LAYOUT,
                        FAULTS,
                        THROTTLE,
                        INTERVAL,
                        FIND,
                        StudySchema.SEED,
                        StudySchema.REPEAT)
                .advising("it belongs inside `traffic Name { ... }`", SyntheticWorkload.IN_BYTES.names());
    }

    public static Schema traffic(boolean isTrace, Dimension clock) {
        if (isTrace) {
            return clock == Dimension.CYCLES ? TraceWorkload.SCHEMA : TraceWorkload.SCHEMA.plus(LEVEL);
        }
        return clock == Dimension.CYCLES ? FLIT_TRAFFIC : INFINIBAND_TRAFFIC;
    }

    private static boolean isTrace(Value traffic) {
        return traffic.find(TraceWorkload.TRACE.name()).isPresent();
    }

    private static boolean onlyTraces(Value experiment) {
        return experiment.find(TRAFFICS.name()).orElse(Value.Sequence.of()) instanceof Value.Sequence traffics
                && traffics.elements().stream()
                        .allMatch(traffic -> traffic.find(OF_TRAFFIC.name())
                                .filter(ExperimentSchema::isTrace)
                                .isPresent());
    }
}
