package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.StudySchema;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.queue.QueueStudy;
import dev.heddle.rule.Rejected;
import dev.heddle.rule.Site;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Optional;

/** A {@code queue} ready to be solved. */
public record QueuePlan(QueueStudy study, long seed, List<Expectation> expectations) implements StudyPlan {
    static QueuePlan of(Settings queue, Site site) {
        Settings properties = queue.get(StudySchema.SETTINGS);
        Optional<QueueStudy> study = Site.attempt(() -> new QueueStudy(properties, StudySchema.SETTINGS.in(site)));

        List<Expectation> expectations =
                StudyPlan.expectations(queue, Metric.byName(QueueStudy.METRICS), Unit.NONE, site);
        return new QueuePlan(study.orElseThrow(Rejected::new), properties.get(StudySchema.SEED), expectations);
    }
}
