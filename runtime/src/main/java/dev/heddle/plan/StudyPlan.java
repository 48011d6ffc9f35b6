package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.StudySchema;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A study at one sweep point, ready to run. */
public sealed interface StudyPlan permits ExperimentPlan, LayoutPlan, QueuePlan {
    List<Expectation> expectations();

    /** Checks a study's claims against the metrics that it will report, by their full names. */
    static List<Expectation> expectations(
            Settings study, Map<String, Metric> metrics, Unit timeUnit, ProblemSite site) {
        Map<String, Metric.Kind> kinds = new LinkedHashMap<>();
        metrics.forEach((name, metric) -> kinds.put(name, metric.kind()));
        List<Settings> claims = study.get(StudySchema.EXPECTATIONS);
        return ProblemSite.attemptAll(
                claims.size(),
                i -> Expectation.plan(
                        claims.get(i),
                        kinds,
                        timeUnit,
                        StudySchema.EXPECTATIONS.in(site).at(i)));
    }
}
