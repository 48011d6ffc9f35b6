package dev.heddle.dsl.lowering;

import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.evaluation.ParamBindings;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Sweep;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;

/** The points of a study: every combination of its sweeps, the first varying slowest. A sweep may read earlier ones. */
public final class SweepPoints {
    private final Set<Param> readBySweeps = new HashSet<>();
    private List<ParamBindings> points;

    public SweepPoints(List<Sweep> sweeps, ParamBindings start, SourceMap<EObject> sources, Diagnostics diagnostics) {
        points = List.of(start);
        for (Sweep sweep : sweeps) {
            if (!start.set().containsKey(sweep.getParam())) {
                multiply(sweep, sources, diagnostics);
            }
        }
    }

    private void multiply(Sweep sweep, SourceMap<EObject> sources, Diagnostics diagnostics) {
        List<ParamBindings> product = new ArrayList<>();
        for (ParamBindings point : points) {
            Evaluator evaluator = new Evaluator(point, sources, diagnostics);
            List<Value> values = evaluator.enumerate(sweep.getValues(), false);
            if (product.size() + values.size() > StudySchema.MAX_RUNS) {
                throw diagnostics.reject(
                        Rule.LIMIT_EXCEEDED,
                        ModelLocations.of(sweep),
                        String.format(
                                Locale.ROOT, "with this sweep the study has over %,d points", StudySchema.MAX_RUNS),
                        "");
            }
            values.forEach(value -> product.add(point.with(sweep.getParam(), value)));
            evaluator.paramsRead().keySet().stream()
                    .filter(point.swept()::containsKey)
                    .forEach(readBySweeps::add);
        }
        points = product;
    }

    public List<ParamBindings> points() {
        return points;
    }

    /** The swept params on which a later sweep depends. */
    public Set<Param> readBySweeps() {
        return readBySweeps;
    }
}
