package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.layout.RackLayout;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricValues;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A {@code layout} ready to be measured. */
public record LayoutPlan(FabricPlan fabric, List<Expectation> expectations) implements StudyPlan {
    public static final Map<String, Metric> METRICS =
            Metric.byName(Stream.of(FabricMetrics.ALL, LayoutMetrics.DETAILS, LayoutMetrics.TOTALS)
                    .flatMap(List::stream)
                    .toList());

    static LayoutPlan of(FabricPlan fabric, Settings study, ProblemSite site) {
        return new LayoutPlan(fabric, StudyPlan.expectations(study, METRICS, Unit.NONE, site));
    }

    public RackLayout layout() {
        return fabric.layout().orElseThrow();
    }

    public MetricValues metrics() {
        MetricValues values = FabricMetrics.of(fabric.topology(), fabric.network());
        LayoutMetrics.report(layout(), values);
        return values;
    }
}
