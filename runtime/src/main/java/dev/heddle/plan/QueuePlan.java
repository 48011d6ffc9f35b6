package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.StudySchema;
import dev.heddle.infiniband.borrowing.QueueStudy;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.QueueMetrics;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Optional;

/** A {@code queue} ready to be solved. */
public record QueuePlan(QueueStudy study, long seed, List<Expectation> expectations) implements StudyPlan {
    static QueuePlan of(Settings queue, ProblemSite site) {
        Settings properties = queue.get(StudySchema.SETTINGS);
        Optional<QueueStudy> study =
                ProblemSite.attempt(() -> new QueueStudy(properties, StudySchema.SETTINGS.in(site)));

        List<Expectation> expectations =
                StudyPlan.expectations(queue, Metric.byName(QueueMetrics.ALL), Unit.NONE, site);
        return new QueuePlan(study.orElseThrow(RejectedException::new), properties.get(StudySchema.SEED), expectations);
    }
}
