package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.layout.Layout;
import dev.heddle.layout.LayoutMetrics;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Readings;
import dev.heddle.rule.Site;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A {@code layout} ready to be measured. */
public record LayoutPlan(FabricPlan fabric, List<Expectation> expectations) implements StudyPlan {
    public static final Map<String, Metric> METRICS =
            Metric.byName(Stream.concat(FabricMetrics.ALL.stream(), LayoutMetrics.ALL.stream())
                    .toList());

    static LayoutPlan of(FabricPlan fabric, Settings study, Site site) {
        return new LayoutPlan(fabric, StudyPlan.expectations(study, METRICS, Unit.NONE, site));
    }

    public Layout layout() {
        return fabric.layout().orElseThrow();
    }

    public Readings metrics() {
        Readings readings = FabricMetrics.of(fabric.topology(), fabric.network());
        LayoutMetrics.report(
                layout(), fabric.network().trunks().mapToObj(fabric::cable).toList(), readings);
        return readings;
    }
}
