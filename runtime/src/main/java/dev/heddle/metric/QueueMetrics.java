package dev.heddle.metric;

import static dev.heddle.metric.Metric.Kind.RATIO;

import dev.heddle.infiniband.borrowing.QueueFigures;
import dev.heddle.infiniband.borrowing.QueueStudy;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The figures of a {@code queue} study. */
public final class QueueMetrics {
    private static final Metric MEAN =
            new Metric("queue.mean", RATIO, "The mean number of packets, the one in service included.");
    private static final Metric BLOCKING = new Metric("blocking", RATIO, "The share of packets that do not fit.");
    private static final Metric BORROWS =
            new Metric("borrows", RATIO, "Lanes taken per unit of time: the cost of borrowing.");
    private static final Metric BORROWED =
            new Metric("lanes_borrowed.mean", RATIO, "The mean number of lanes on loan.");
    private static final Metric MEAN_ERROR = new Metric(
            "queue.error",
            RATIO,
            "The relative difference between an analytic method's `queue.mean` and the simulated one.");
    private static final Metric BLOCKING_ERROR = new Metric(
            "blocking.error",
            RATIO,
            "The relative difference between an analytic method's `blocking` and the simulated one.");
    private static final Metric MEAN_INTERVAL = new Metric(
            "queue.ci95",
            RATIO,
            "Half the width of the 95% confidence interval of a simulated `queue.mean`, from 32 batches.");
    private static final Metric BLOCKING_INTERVAL = new Metric(
            "blocking.ci95",
            RATIO,
            "Half the width of the 95% confidence interval of a simulated `blocking`, from 32 batches.");
    public static final List<Metric> ALL =
            List.of(MEAN, BLOCKING, BORROWS, BORROWED, MEAN_ERROR, BLOCKING_ERROR, MEAN_INTERVAL, BLOCKING_INTERVAL);

    private QueueMetrics() {}

    public static MetricValues of(QueueStudy.Solution solution) {
        QueueFigures simulated = solution.simulated();
        QueueFigures figures = solution.analytic().orElse(simulated);
        boolean analytic = solution.analytic().isPresent();
        MetricValues values = new MetricValues();
        values.put("", MEAN, figures.meanLength());
        values.put("", BLOCKING, figures.blocking());
        values.put("", BORROWS, figures.borrows());
        values.put("", BORROWED, figures.lanesBorrowed());
        values.put("", MEAN_ERROR, analytic ? error(simulated.meanLength(), figures.meanLength()) : Double.NaN);
        values.put("", BLOCKING_ERROR, analytic ? error(simulated.blocking(), figures.blocking()) : Double.NaN);
        values.put("", MEAN_INTERVAL, analytic ? Double.NaN : halfWidth(solution, QueueFigures::meanLength));
        values.put("", BLOCKING_INTERVAL, analytic ? Double.NaN : halfWidth(solution, QueueFigures::blocking));
        return values;
    }

    private static double error(double simulated, double analytic) {
        return Math.abs(simulated - analytic) / simulated;
    }

    private static double halfWidth(QueueStudy.Solution solution, ToDoubleFunction<QueueFigures> figure) {
        return SampleMean.of(solution.batches().stream().mapToDouble(figure)).ci95();
    }
}
