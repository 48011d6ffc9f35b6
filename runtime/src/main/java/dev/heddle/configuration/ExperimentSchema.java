package dev.heddle.configuration;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.metric.Expectation;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.TraceWorkload;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/** What an {@code experiment} holds. */
public final class ExperimentSchema {
    public static final int MAX_RUNS = 100_000;

    public static final Parameter<Long> WARMUP = Parameter.of(
            "warmup",
            Amounts.time(0),
            Quantity.of(3000, Unit.CYCLES),
            "Simulated before measuring begins. If all traffics are traces, the default is 0.");
    public static final Parameter<Long> MEASURE = Parameter.of(
            "measure",
            Amounts.time(1),
            Quantity.of(10_000, Unit.CYCLES),
            "The length of the window. If all traffics are traces, the default is until their last packet has arrived.");
    public static final Parameter<Long> SEED =
            Parameter.of("seed", Amounts.seed(), Quantity.of(1), "The seed of the first run.");
    public static final Parameter<Integer> REPEAT = Parameter.of(
            "repeat",
            Amounts.count(1, MAX_RUNS),
            Quantity.of(1),
            "Runs at each sweep point, with seeds counting up from `seed`.");
    public static final Schema PROPERTIES = properties(WARMUP, MEASURE);

    public static final Parameter<String> NAME =
            Parameter.required("name", Types.NAME, "The name of the experiment or traffic.");
    public static final Parameter<Settings> OF_TRAFFIC = Parameter.of(
            "settings",
            Schema.chosenBy(traffic -> isTrace(traffic)
                    ? TraceWorkload.SCHEMA
                    : SyntheticWorkload.SCHEMA.plus(TraceWorkload.TRACE.withoutDefault())),
            Value.Block.of(),
            "The traffic's properties.");
    public static final Parameter<List<Settings>> TRAFFICS =
            Parameter.blocks("traffics", Schema.of("a traffic", NAME, OF_TRAFFIC), "What the hosts send.");
    public static final Parameter<List<Settings>> EXPECTATIONS =
            Parameter.blocks("expectations", Expectation.SCHEMA, "Claims about each run.");
    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", PROPERTIES, "The experiment's properties.");

    private static final Schema TRACE_PROPERTIES =
            properties(WARMUP.withDefault(Quantity.of(0, Unit.CYCLES)), MEASURE.withoutDefault());

    public static final Type<Settings> SCHEMA = Schema.chosenBy(experiment -> Schema.of(
            "an experiment",
            NAME,
            onlyTraces(experiment) ? Parameter.block(SETTINGS.name(), TRACE_PROPERTIES, SETTINGS.summary()) : SETTINGS,
            TRAFFICS,
            EXPECTATIONS));

    private ExperimentSchema() {}

    private static Schema properties(Parameter<Long> warmup, Parameter<Long> measure) {
        return Schema.of("an experiment", warmup, measure, SEED, REPEAT)
                .advising(
                        "it belongs inside `traffic Name { ... }`",
                        SyntheticWorkload.SCHEMA.names().toArray(String[]::new));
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
