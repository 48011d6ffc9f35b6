package dev.heddle.api;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.metric.Expectation;
import dev.heddle.value.Value;
import java.util.Map;

/** An {@code experiment}, a {@code layout} or a {@code queue} at one point; a sweep is a loop in Java. It takes other builders as they stand. */
public final class StudyBuilder {
    private final String name;
    private final Parameter<?> kind;
    private final BlockBuilder study;
    private final BlockBuilder configuration =
            new BlockBuilder().with(Configuration.VERSION, Configuration.FORMAT_VERSION);

    private StudyBuilder(String name, Parameter<?> kind) {
        this.name = name;
        this.kind = kind;
        study = BlockBuilder.named(name);
    }

    public static StudyBuilder experiment(String name, FabricBuilder on) {
        return new StudyBuilder(name, Configuration.EXPERIMENT).holding(Configuration.FABRIC, on.build());
    }

    public static StudyBuilder layout(String name, FabricBuilder on) {
        return new StudyBuilder(name, Configuration.LAYOUT).holding(Configuration.FABRIC, on.build());
    }

    public static StudyBuilder queue(String name) {
        return new StudyBuilder(name, Configuration.QUEUE);
    }

    private StudyBuilder holding(Parameter<?> part, Value value) {
        configuration.with(part, value);
        return this;
    }

    /** A property, or with a {@code Map} a block such as {@code rack}. See {@link Values} for what a value may be. */
    public StudyBuilder set(String property, Object value) {
        study.set(Map.of(property, value));
        return this;
    }

    public StudyBuilder traffic(String traffic, Map<String, ?> properties) {
        study.add(ExperimentSchema.TRAFFICS, BlockBuilder.named(traffic).set(properties));
        return this;
    }

    /** Such as {@code job("Gradients", Map.of("work", call("allreduce", quantity(256, "MiB"))))}. */
    public StudyBuilder job(String job, Map<String, ?> properties) {
        study.add(JobSchema.JOBS, BlockBuilder.named(job).set(properties));
        return this;
    }

    public StudyBuilder faults(FaultsBuilder schedule) {
        return holding(Configuration.FAULTS, schedule.build()).set(ExperimentSchema.FAULTS.name(), schedule.name());
    }

    /** Takes an experiment's link delays from a layout. */
    public StudyBuilder laidOutBy(StudyBuilder layout) {
        Value.Block properties = new Value.Block(layout.study.build().fields().stream()
                .filter(field -> !field.key().equals(StudySchema.EXPECTATIONS.name()))
                .toList());
        return holding(Configuration.LAYOUT, properties).set(ExperimentSchema.LAYOUT.name(), layout.name);
    }

    /** Such as {@code expect("latency.mean", "<", quantity(80, "cycles"))}. */
    public StudyBuilder expect(String metric, String relation, Object bound) {
        study.add(
                StudySchema.EXPECTATIONS,
                new BlockBuilder()
                        .with(Expectation.TEXT, Values.text(metric + " " + relation + " " + Values.of(bound)))
                        .with(Expectation.MEASURED, metric)
                        .with(Expectation.RELATION, relation)
                        .with(Expectation.BOUND, bound));
        return this;
    }

    Value configuration() {
        return configuration.with(kind, study.build()).build();
    }
}
