package dev.heddle.configuration;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.engine.flit.state.FlowClass;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.throttle.Throttle;
import dev.heddle.throttle.ThrottleCatalog;
import dev.heddle.value.Dimension;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.workload.reply.ReplyWorkload;
import dev.heddle.workload.trace.TraceWorkload;
import dev.heddle.workload.traffic.SyntheticWorkload;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an {@code experiment} holds, which depends on how its fabric counts time. */
public final class ExperimentSchema {
    public static final Parameter<Long> WARMUP = Parameter.of(
            "warmup",
            QuantityTypes.time(0),
            Quantity.of(3000, Unit.CYCLES),
            "Simulated before measuring begins. The default is 100 us on an InfiniBand fabric, and 0 with jobs, with `until`, or if all traffics are traces or batches.");
    public static final Parameter<Measure> MEASURE = Parameter.of(
            "measure",
            Measure.type(Dimension.CYCLES),
            Quantity.of(10_000, Unit.CYCLES),
            "The length of the window. The default is 1 ms on an InfiniBand fabric. With jobs it is until the last has ended, and if all traffics are traces or batches, until their last packet has arrived.");
    /** In place of a schedule's or a layout's name. */
    public static final String NONE = "none";

    public static final Parameter<String> LAYOUT = Parameter.optional(
            "layout",
            ValueTypes.NAME,
            "A layout of the same fabric, whose cables then decide every link's delay; or `none`.");
    public static final Parameter<String> FAULTS =
            Parameter.optional("faults", ValueTypes.NAME, "A schedule of faults on the same fabric, or `none`.");
    public static final Parameter<Throttle.Factory> THROTTLE =
            Parameter.optional("throttle", ThrottleCatalog.ALL, "How hosts hold new packets back; `none` if left out.");
    public static final Parameter<Long> INTERVAL = Parameter.optional(
            "interval",
            QuantityTypes.time(1),
            "Asks for time series, with a point for each such interval. With `faults` or `throttle` there are 40 to 100 points unasked.");
    public static final Parameter<SaturationGoal> FIND =
            Parameter.optional("find", SaturationGoal.ALL, "Makes each run a search over the load.");

    public static final Parameter<EngineKind> ENGINE = Parameter.optional(
            "engine",
            ValueTypes.choice(EngineKind.class),
            "`flow` runs the jobs of an InfiniBand fabric without packets, and far faster. If left out, `packet` on an InfiniBand fabric and `flit` on any other.");
    public static final Schema PROPERTIES = properties(WARMUP, MEASURE);
    public static final Schema FLIT_TRAFFIC = SyntheticWorkload.IN_FLITS
            .plus(
                    TraceWorkload.TRACE.withoutDefault(),
                    ReplyWorkload.ANSWERS.withoutDefault(),
                    ReplyWorkload.DELAY,
                    FlowClass.CHANNELS,
                    FlowClass.PRIORITY)
            .advising(
                    FabricSchema.NEEDS_STANDARD,
                    List.of(
                            TrafficQos.LEVEL.name(),
                            PolicySchema.CLIENT_APPLICATION.name(),
                            PolicySchema.CLIENT_PARTITION.name(),
                            TrafficQos.RESERVE.name(),
                            SyntheticWorkload.RATE.name()));
    public static final Schema INFINIBAND_TRAFFIC = SyntheticWorkload.IN_BYTES
            .plus(
                    TrafficQos.LEVEL,
                    PolicySchema.CLIENT_APPLICATION,
                    PolicySchema.CLIENT_PARTITION,
                    TrafficQos.RESERVE,
                    TraceWorkload.TRACE.withoutDefault(),
                    ReplyWorkload.ANSWERS.withoutDefault(),
                    ReplyWorkload.DELAY)
            .advising(
                    "on an InfiniBand fabric, a traffic's `level` decides its lane and its priority",
                    List.of(FlowClass.CHANNELS.name(), FlowClass.PRIORITY.name()));

    public static final Parameter<String> NAME = Parameter.required("name", ValueTypes.NAME, "The traffic's name.");
    public static final Parameter<Settings> OF_TRAFFIC = Parameter.of(
            "settings",
            Schema.chosenBy((traffic, clock) -> traffic(key -> traffic.find(key).isPresent(), clock)),
            Value.Block.of(),
            "The traffic's properties.");
    public static final Parameter<List<Settings>> TRAFFICS =
            Parameter.blocks("traffics", Schema.of("a traffic", NAME, OF_TRAFFIC), "What the hosts send.");

    static final ValueType<Settings> SCHEMA = Schema.chosenBy((experiment, clock) -> Schema.of(
            "an experiment",
            StudySchema.NAME,
            StudySchema.SETTINGS.holding(properties(experiment, clock)),
            TRAFFICS,
            JobSchema.JOBS,
            StudySchema.EXPECTATIONS));

    public enum EngineKind {
        FLIT,
        PACKET,
        FLOW
    }

    private ExperimentSchema() {}

    /** With {@code until}, the latest and longest that a run may choose. */
    public static MeasurementWindow window(Settings experiment) {
        Settings properties = experiment.get(StudySchema.SETTINGS);
        Optional<Measure> measure = properties.find(MEASURE);
        long start = properties.get(WARMUP)
                + measure.filter(rule -> rule.precision().isPresent())
                        .map(rule -> rule.ticks() / 2)
                        .orElse(0L);
        return new MeasurementWindow(
                start, measure.map(length -> start + length.ticks()).orElse(MeasurementWindow.OPEN));
    }

    private static Schema properties(Value experiment, Dimension clock) {
        Parameter<Long> noWarmup = WARMUP.withDefault(Quantity.of(0, clock.usualUnit()));
        if (allTrafficsEnd(experiment) || hasJobs(experiment)) {
            return properties(noWarmup, measure(clock).withoutDefault());
        }
        boolean findsWarmup = experiment
                .find(StudySchema.SETTINGS.name())
                .flatMap(settings -> settings.find(MEASURE.name()))
                .filter(Value.Term.class::isInstance)
                .isPresent();
        return findsWarmup ? properties(noWarmup, measure(clock)) : properties(clock);
    }

    public static Schema properties(Dimension clock) {
        return properties(
                clock == Dimension.CYCLES ? WARMUP : WARMUP.withDefault(Quantity.of(100, Unit.MICROSECONDS)),
                measure(clock));
    }

    private static Parameter<Measure> measure(Dimension clock) {
        return clock == Dimension.CYCLES
                ? MEASURE
                : Parameter.of(
                        MEASURE.name(), Measure.type(clock), Quantity.of(1, Unit.MILLISECONDS), MEASURE.summary());
    }

    private static Schema properties(Parameter<Long> warmup, Parameter<Measure> measure) {
        return Schema.of(
                        "an experiment",
                        warmup,
                        measure,
                        LAYOUT,
                        FAULTS,
                        THROTTLE,
                        INTERVAL,
                        FIND,
                        ENGINE,
                        StudySchema.SEED,
                        StudySchema.REPEAT)
                .advising("it belongs inside `traffic Name { ... }`", SyntheticWorkload.IN_BYTES.names());
    }

    /** The properties of a traffic, given which keys it has. */
    public static Schema traffic(Predicate<String> has, Dimension clock) {
        boolean isTrace = has.test(TraceWorkload.TRACE.name());
        if (!isTrace && !has.test(ReplyWorkload.ANSWERS.name())) {
            return clock == Dimension.CYCLES ? FLIT_TRAFFIC : INFINIBAND_TRAFFIC;
        }
        Schema own = isTrace ? TraceWorkload.SCHEMA : ReplyWorkload.schema(clock);
        return clock == Dimension.CYCLES
                ? own.plus(FlowClass.CHANNELS, FlowClass.PRIORITY)
                : own.plus(TrafficQos.LEVEL, PolicySchema.CLIENT_APPLICATION, PolicySchema.CLIENT_PARTITION);
    }

    private static boolean hasJobs(Value experiment) {
        return experiment
                .find(JobSchema.JOBS.name())
                .filter(jobs -> !jobs.equals(Value.Sequence.of()))
                .isPresent();
    }

    /** Replies end with their requests. */
    private static boolean ends(Value traffic) {
        return Stream.of(TraceWorkload.TRACE, SyntheticWorkload.BATCH, ReplyWorkload.ANSWERS)
                .anyMatch(key -> traffic.find(key.name()).isPresent());
    }

    private static boolean allTrafficsEnd(Value experiment) {
        return experiment.find(TRAFFICS.name()).orElse(Value.Sequence.of()) instanceof Value.Sequence traffics
                && traffics.elements().stream()
                        .allMatch(traffic -> traffic.find(OF_TRAFFIC.name())
                                .filter(ExperimentSchema::ends)
                                .isPresent());
    }
}
