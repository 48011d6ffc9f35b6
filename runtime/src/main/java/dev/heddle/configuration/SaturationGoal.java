package dev.heddle.configuration;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.metric.Metric;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;

/** What an experiment searches for, in place of running once. The only goal is the highest sustained load. */
public record SaturationGoal(double precision) {
    private static final Parameter<Double> PRECISION = Parameter.of(
            "precision",
            QuantityTypes.real(0.001, 0.5, Unit.NONE),
            Quantity.of(2, Unit.PERCENT),
            "The search ends when it has the load to within this share of itself.");

    public static final CatalogFamily<SaturationGoal> ALL = new CatalogFamily<>(
            "goal",
            List.of(CatalogEntry.of(
                    "saturation(precision = 1%)",
                    "Scales the loads of all traffics together, and bisects for the highest at which the run is `ok` and blocks under 1% of its packets. The other metrics are those at that load.",
                    arguments -> new SaturationGoal(arguments.get(PRECISION)),
                    PRECISION)));

    public static final Metric SUSTAINED = new Metric(
            "saturation",
            Metric.Kind.RATIO,
            "The highest load that was sustained, as a share of the sources' link rate; no value if none was.");
    public static final Metric REFUSED = new Metric(
            "saturation.above",
            Metric.Kind.RATIO,
            "The lowest load that was tried and not sustained; no value if the sources cannot saturate the fabric.");
    public static final List<Metric> METRICS = List.of(SUSTAINED, REFUSED);
}
