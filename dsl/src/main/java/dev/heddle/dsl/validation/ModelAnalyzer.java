package dev.heddle.dsl.validation;

import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.evaluation.ParamBindings;
import dev.heddle.dsl.lowering.FabricLowering;
import dev.heddle.dsl.lowering.FaultLowering;
import dev.heddle.dsl.lowering.LayoutLowering;
import dev.heddle.dsl.lowering.Lowering;
import dev.heddle.dsl.lowering.PolicyLowering;
import dev.heddle.dsl.lowering.QosLowering;
import dev.heddle.dsl.lowering.StudyLowering;
import dev.heddle.dsl.lowering.SweepPoints;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FaultSchedule;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.PartsList;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Study;
import dev.heddle.dsl.model.Sweep;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.dsl.syntax.SyntaxErrors;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.qos.QosReader;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.layout.parts.Stock;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.XtextResource;

/** Checks a model and its imports: syntax, names, then every fabric and every study at every sweep point. */
public final class ModelAnalyzer {
    private final Resource root;
    private final ImportedModels imports;
    private final ParamBindings bindings;
    private final Planner planner;
    private final Diagnostics diagnostics = new Diagnostics();
    private final List<NetworkSpec> fabrics = new ArrayList<>();
    private final List<Configuration> configurations = new ArrayList<>();
    private long runs;

    /** The params in {@code set} take that expression in place of their value and of any sweep over them. */
    public ModelAnalyzer(Resource root, Map<Param, Expression> set, Planner planner) {
        this.root = root;
        this.imports = ImportedModels.of(root);
        this.bindings = new ParamBindings(set, Map.of());
        this.planner = planner;
    }

    /** What keeps a model from being looked at any further: syntax errors and missing imports. */
    public static List<Diagnostic> readingErrors(Resource root) {
        ImportedModels imports = ImportedModels.of(root);
        List<Diagnostic> syntax = imports.models().stream()
                .flatMap(model -> SyntaxErrors.first((XtextResource) model.eResource()).stream())
                .toList();
        return syntax.isEmpty() ? imports.failures() : syntax;
    }

    /** Names and params are always checked. The predicate is asked before each other step, so it can also end the work. */
    public ModelAnalysis analyze(Predicate<Declaration> wanted) {
        readingErrors(root).forEach(diagnostics::add);
        Suppressions suppressions = new Suppressions(diagnostics);
        if (!diagnostics.hasErrors()) {
            imports.models().forEach(suppressions::read);
            NameRules names = new NameRules(imports, diagnostics);
            names.checkDeclarations();
            Evaluator evaluator = new Evaluator(bindings, new SourceMap<>(), diagnostics);
            imports.all(Param.class).forEach(evaluator::valueOf);
            imports.all(QosProfile.class).stream().filter(wanted).forEach(this::check);
            imports.all(PolicyProfile.class).stream().filter(wanted).forEach(this::check);
            imports.all(PartsList.class).stream().filter(wanted).forEach(this::check);
            imports.all(Fabric.class).stream()
                    .filter(wanted)
                    .filter(names::checkReferences)
                    .forEach(this::check);
            imports.all(FaultSchedule.class).stream()
                    .filter(wanted)
                    .filter(names::checkReferences)
                    .forEach(this::check);
            imports.all(Study.class).stream()
                    .filter(wanted)
                    .filter(names::checkReferences)
                    .forEach(study -> ProblemSite.attempt(() -> check(study, wanted)));
            if (!diagnostics.hasErrors()
                    && bindings.set().isEmpty()
                    && imports.all(Declaration.class).stream().allMatch(wanted)) {
                names.warnOfUnusedQos(root);
                suppressions.warnOfUnused(root, planner.appliedInFull(fabrics, configurations));
            }
        }
        return new ModelAnalysis(
                diagnostics.sorted().stream().filter(suppressions::lets).toList(),
                List.copyOf(fabrics),
                List.copyOf(configurations));
    }

    private void check(QosProfile qos) {
        Lowering lowering = new Lowering(bindings, new SourceMap<>(), diagnostics);
        Value lowered = QosLowering.lower(qos, lowering);
        lowering.check(
                lowered,
                (files, site) -> QosReader.read(
                        QosSchema.SCHEMA.decode(new TypeCheckContext(site, "qos", Dimension.TIME, files)
                                .conform(QosSchema.SCHEMA, lowered)),
                        site));
    }

    /** What its names mean is known only on a fabric. */
    private void check(PolicyProfile policy) {
        Lowering lowering = new Lowering(bindings, new SourceMap<>(), diagnostics);
        Value lowered = PolicyLowering.lower(policy, lowering);
        lowering.check(
                lowered,
                (files, site) -> new TypeCheckContext(site, "policy", Dimension.TIME, files)
                        .conform(PolicySchema.SCHEMA, lowered));
    }

    private void check(PartsList parts) {
        Lowering lowering = new Lowering(bindings, new SourceMap<>(), diagnostics);
        Value lowered = LayoutLowering.parts(parts, lowering);
        lowering.check(
                lowered,
                (files, site) -> new Stock(
                        PartsSchema.SCHEMA.decode(new TypeCheckContext(site, "parts", Dimension.TIME, files)
                                .conform(PartsSchema.SCHEMA, lowered)),
                        site));
    }

    private void check(Fabric fabric) {
        Lowering lowering = new Lowering(bindings, new SourceMap<>(), diagnostics);
        Value lowered = Value.Block.of(Configuration.FABRIC.is(FabricLowering.lower(fabric, lowering)));
        lowering.check(
                        lowered,
                        (files, site) -> planner.checkFabric(Configuration.conformFabric(lowered, files, site), site))
                .ifPresent(fabrics::add);
    }

    private void check(FaultSchedule schedule) {
        Lowering lowering = new Lowering(bindings, new SourceMap<>(), diagnostics);
        Value lowered = Value.Block.of(
                Configuration.FABRIC.is(FabricLowering.lower(schedule.getFabric(), lowering)),
                Configuration.FAULTS.is(FaultLowering.lower(schedule, lowering)));
        lowering.check(
                lowered,
                (files, site) -> planner.checkSchedule(Configuration.conformFabric(lowered, files, site), site));
    }

    private Study check(Study study, Predicate<Declaration> wanted) {
        SourceMap<EObject> sweepSources = new SourceMap<>();
        SweepPoints sweep = new SweepPoints(study.getSweeps(), bindings, sweepSources, diagnostics);
        Set<Param> read = new HashSet<>(sweep.readBySweeps());
        for (ParamBindings point : sweep.points()) {
            if (!wanted.test(study)) {
                throw new RejectedException();
            }
            Lowering lowering = new Lowering(point, new SourceMap<>(sweepSources), diagnostics);
            Value lowered = StudyLowering.lower(study, point, lowering);
            lowering.check(lowered, (files, site) -> planner.check(Configuration.conform(lowered, files, site), site))
                    .ifPresent(configuration -> keep(configuration, study));
            read.addAll(lowering.paramsRead().keySet());
        }
        if (!diagnostics.hasErrors()) {
            study.getSweeps().stream()
                    .filter(line -> !read.contains(line.getParam()))
                    .forEach(this::warnOfUnused);
        }
        return study;
    }

    private void keep(Configuration configuration, Study study) {
        if (study.eResource() != root) {
            return;
        }
        runs += configuration.repeats();
        if (runs > StudySchema.MAX_RUNS) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    ModelLocations.of(study),
                    String.format(Locale.ROOT, "with this study the model has over %,d runs", StudySchema.MAX_RUNS),
                    "");
        }
        configurations.add(
                configurations.isEmpty()
                        ? configuration
                        : configuration.sharingFabricWith(configurations.get(configurations.size() - 1)));
    }

    private void warnOfUnused(Sweep sweep) {
        String name = sweep.getParam().getName();
        diagnostics.report(
                Rule.UNUSED_SWEEP,
                ModelLocations.of(sweep, ModelPackage.Literals.SWEEP__PARAM),
                "nothing in this study reads `" + name + "`, so its points are all alike",
                "use it in a setting, such as `load = " + name + "`");
    }
}
