package dev.heddle.dsl.lowering;

import static dev.heddle.metric.Expectation.BOUND;
import static dev.heddle.metric.Expectation.MEASURED;
import static dev.heddle.metric.Expectation.RELATION;
import static dev.heddle.metric.Expectation.TEXT;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.evaluation.ParamBindings;
import dev.heddle.dsl.evaluation.ReferenceNames;
import dev.heddle.dsl.model.Chain;
import dev.heddle.dsl.model.Expectation;
import dev.heddle.dsl.model.Experiment;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FabricStudy;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.model.Job;
import dev.heddle.dsl.model.Negation;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Parenthesized;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.model.Traffic;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lowers a study at one sweep point to a whole configuration. */
public final class StudyLowering {
    private final Lowering lowering;

    private StudyLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    public static Value.Block lower(Study study, ParamBindings point, Lowering lowering) {
        List<Field> parts = new StudyLowering(lowering).parts(study);
        Map<Param, Value> params = new LinkedHashMap<>(point.swept());
        params.putAll(lowering.paramsRead());
        List<Field> record = params.entrySet().stream()
                .map(param -> new Field(param.getKey().getName(), param.getValue()))
                .toList();
        Stream<Field> heading = Stream.of(
                Configuration.VERSION.is(Quantity.of(Configuration.FORMAT_VERSION)),
                Configuration.PARAMS.is(new Value.Block(record)));
        return lowering.block(study, Stream.concat(heading, parts.stream()).toList());
    }

    private List<Field> parts(Study study) {
        if (!(study instanceof FabricStudy dependent)) {
            return List.of(Configuration.QUEUE.is(block(study, Optional.empty(), study.getExpectations())));
        }
        Fabric fabric = dependent.getFabric();
        List<Field> parts = new ArrayList<>(List.of(Configuration.FABRIC.is(FabricLowering.lower(fabric, lowering))));
        Value.Block block = block(study, Optional.of(fabric), study.getExpectations());
        if (study instanceof FloorLayout) {
            parts.add(Configuration.LAYOUT.is(block));
            return parts;
        }
        named(block, ExperimentSchema.LAYOUT)
                .map(name -> lowering.declaration(name, FloorLayout.class, "layout")
                        .filter(layout ->
                                LayoutLowering.fabrics(layout).stream().noneMatch(Fabric::eIsProxy))
                        .filter(layout ->
                                LayoutLowering.standingFor(fabric, layout).isPresent()
                                        || lowering.isOn(name, layout.getFabric(), fabric))
                        .<Value>map(layout -> block(layout, Optional.of(fabric), List.of())))
                .ifPresent(layout -> parts.add(Configuration.LAYOUT.is(layout.orElse(Value.Invalid.INSTANCE))));
        named(block, ExperimentSchema.FAULTS)
                .map(name -> lowering.declaration(name, FaultSchedule.class, "schedule")
                        .filter(schedule -> lowering.isOn(name, schedule.getFabric(), fabric))
                        .<Value>map(schedule -> FaultLowering.lower(schedule, lowering)))
                .ifPresent(faults -> parts.add(Configuration.FAULTS.is(faults.orElse(Value.Invalid.INSTANCE))));
        parts.add(Configuration.EXPERIMENT.is(block));
        return parts;
    }

    /** The declaration's name that a property of a lowered study holds, if it holds one. */
    private static Optional<Term> named(Value.Block study, Parameter<String> property) {
        return study.find(StudySchema.SETTINGS.name())
                .flatMap(settings -> settings.find(property.name()))
                .filter(value -> value instanceof Term term
                        && term.isBare()
                        && !term.name().equals(ExperimentSchema.NONE))
                .map(Term.class::cast);
    }

    /** The fabric is the configuration's. */
    private Value.Block block(Study study, Optional<Fabric> fabric, List<Expectation> claims) {
        Value.Block properties = lowering.properties(
                study, study.getSettings(), study instanceof FloorLayout layout ? layout.getSections() : List.of());
        List<Field> fields =
                new ArrayList<>(List.of(lowering.name(StudySchema.NAME, study), StudySchema.SETTINGS.is(properties)));
        if (study instanceof FloorLayout layout) {
            fields.addAll(LayoutLowering.floor(layout, properties, fabric.orElseThrow(), lowering));
        }
        if (study instanceof Experiment experiment) {
            fields.add(Lowering.list(ExperimentSchema.TRAFFICS, experiment.getTraffics(), this::traffic));
            if (!experiment.getJobs().isEmpty()) {
                fields.add(Lowering.list(JobSchema.JOBS, experiment.getJobs(), this::job));
            }
        }
        fields.add(Lowering.list(StudySchema.EXPECTATIONS, claims, this::expectation));
        return lowering.block(study, fields);
    }

    private Value traffic(Traffic traffic) {
        return lowering.block(
                traffic,
                lowering.name(ExperimentSchema.NAME, traffic),
                lowering.settings(ExperimentSchema.OF_TRAFFIC, traffic, traffic.getSettings()));
    }

    private Value job(Job job) {
        return lowering.block(
                job, lowering.name(JobSchema.NAME, job), lowering.settings(JobSchema.SETTINGS, job, job.getSettings()));
    }

    private Value expectation(Expectation claim) {
        String text = ModelLocations.tokens(claim.getMeasured()) + " " + claim.getRelation() + " "
                + ModelLocations.tokens(claim.getBound());
        return lowering.block(
                claim,
                TEXT.is(new Value.Text(text)),
                MEASURED.is(formula(claim.getMeasured())),
                RELATION.is(Term.of(claim.getRelation())),
                lowering.field(BOUND, claim.getBound()));
    }

    /** Arithmetic on metrics cannot be done yet, so it is kept as a list of operands and operators. */
    private Value formula(Expression expression) {
        if (expression instanceof Parenthesized parenthesized) {
            return formula(parenthesized.getInner());
        }
        if (expression instanceof Reference metric
                && !metric.isCall()
                && metric.getSubscripts().isEmpty()) {
            return lowering.sources.mark(Term.of(ReferenceNames.of(metric)), metric);
        }
        List<Value> parts = new ArrayList<>();
        if (expression instanceof Negation negation) {
            parts.addAll(List.of(Quantity.of(-1), Term.of("*"), formula(negation.getOperand())));
        } else if (expression instanceof Chain chain) {
            parts.add(formula(chain.getOperands().get(0)));
            for (int i = 1; i < chain.getOperands().size(); i++) {
                parts.addAll(List.of(
                        Term.of(chain.getOperators().get(i - 1)),
                        formula(chain.getOperands().get(i))));
            }
        } else {
            return lowering.evaluator.evaluate(expression);
        }
        return parts.contains(Value.Invalid.INSTANCE)
                ? Value.Invalid.INSTANCE
                : lowering.sources.mark(new Value.Sequence(List.copyOf(parts)), expression);
    }
}
