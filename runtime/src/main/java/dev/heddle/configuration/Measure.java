package dev.heddle.configuration;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.metric.Metric;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Optional;

/**
 * How long an experiment measures.
 *
 * @param ticks with a precision, at most so many
 */
public record Measure(long ticks, Optional<Double> precision) {
    private static final ValueType<Long> LENGTH = QuantityTypes.time(1);

    private static final Parameter<Double> PRECISION = Parameter.of(
            "precision",
            QuantityTypes.real(0.0001, 0.5, Unit.NONE),
            Quantity.of(1, Unit.PERCENT),
            "Half the width of the 95% interval of `latency.mean`, as a share of that mean.");
    private static final Parameter<Long> MOST = Parameter.of(
            "most",
            LENGTH,
            Quantity.of(1_000_000, Unit.CYCLES),
            "The longest window. The default is 100 ms on an InfiniBand fabric.");

    public static final CatalogFamily<Measure> ALL = family(MOST);

    public static final Metric INTERVAL = new Metric(
            "latency.ci95",
            Metric.Kind.TIME,
            "Half the width of the 95% interval of `latency.mean`; no value if the run did not settle.");
    public static final Metric WARMUP =
            new Metric("warmup", Metric.Kind.TIME, "The warm-up that the run has found for itself.");
    public static final List<Metric> METRICS = List.of(INTERVAL, WARMUP);

    private static CatalogFamily<Measure> family(Parameter<Long> most) {
        return new CatalogFamily<>(
                "stopping rule",
                List.of(CatalogEntry.of(
                        "until(precision = 1%)",
                        "Warms up until latency has settled, and for at least `warmup`. Then it measures until the mean latency is as precise as asked, or until the run is clearly saturated.",
                        arguments -> new Measure(arguments.get(most), Optional.of(arguments.get(PRECISION))),
                        PRECISION,
                        most)));
    }

    static ValueType<Measure> type(Dimension clock) {
        return ValueTypes.either(
                LENGTH.map(ticks -> new Measure(ticks, Optional.empty())),
                clock == Dimension.CYCLES ? ALL : family(MOST.withDefault(Quantity.of(100, Unit.MILLISECONDS))));
    }
}
