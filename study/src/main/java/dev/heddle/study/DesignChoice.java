package dev.heddle.study;

import dev.heddle.configuration.SaturationGoal;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.job.JobMetrics;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Cost against performance in an experiment with a layout. The points that have one fabric and layout are one
 * <em>design</em>, which is judged by the worst of them.
 */
public final class DesignChoice {
    private final StudyResults study;
    private final String metric;
    private final List<Design> designs;

    /**
     * One way to build it.
     *
     * @param badness its worst figure, or the negative of that where more is better; infinite if a run gave none
     */
    public record Design(String label, double cost, double power, double badness, boolean meetsExpectations) {
        public double figure() {
            return Double.isFinite(badness) ? Math.abs(badness) : Double.NaN;
        }

        private boolean beats(Design other) {
            return cost <= other.cost && badness <= other.badness && (cost < other.cost || badness < other.badness);
        }
    }

    private DesignChoice(StudyResults study, Collection<List<PointSummary>> groups) {
        this.study = study;
        metric = study.jobs().size() == 1
                ? study.jobs().get(0) + JobMetrics.TIME.name()
                : study.jobs().size() > 1
                        ? JobMetrics.TIME.name()
                        : study.points().get(0).metrics().contains(SaturationGoal.SUSTAINED.name())
                                ? SaturationGoal.SUSTAINED.name()
                                : "latency.mean";
        List<String> chosen = study.swept().stream()
                .filter(param -> groups.stream()
                        .allMatch(points -> points.stream()
                                        .map(point -> StudyResults.value(point, param))
                                        .distinct()
                                        .count()
                                == 1))
                .toList();

        designs = groups.stream()
                .map(points -> new Design(
                        study.label(points.get(0), chosen.isEmpty() ? study.swept() : chosen),
                        points.get(0).mean(LayoutMetrics.COST_NAME),
                        points.get(0).mean(LayoutMetrics.POWER_NAME),
                        points.stream().mapToDouble(this::badness).max().orElseThrow(),
                        points.stream().noneMatch(PointSummary::failed)))
                .sorted(Comparator.comparingDouble(Design::cost).thenComparingDouble(Design::badness))
                .toList();
    }

    /** Empty unless every point has a layout. */
    public static Optional<DesignChoice> of(StudyResults study) {
        return study.points().stream().allMatch(point -> point.design().isPresent())
                ? Optional.of(new DesignChoice(
                        study,
                        study.points().stream()
                                .collect(Collectors.groupingBy(
                                        PointSummary::design, LinkedHashMap::new, Collectors.toList()))
                                .values()))
                : Optional.empty();
    }

    private double badness(PointSummary point) {
        double figure = study.jobs().isEmpty()
                ? point.mean(metric)
                : study.jobs().stream()
                        .mapToDouble(job -> point.mean(job + JobMetrics.TIME.name()))
                        .max()
                        .orElseThrow();
        if (Double.isNaN(figure)
                || point.status().isFailure()
                || (point.status() == RunStatus.SATURATED && study.jobs().isEmpty())) {
            return Double.POSITIVE_INFINITY;
        }
        return isTime() ? figure : -figure;
    }

    /** The slowest job's time; without jobs, the saturation point if that is searched for, and else the mean latency. */
    public String metric() {
        return metric;
    }

    public boolean isTime() {
        return !metric.equals(SaturationGoal.SUSTAINED.name());
    }

    /** From the cheapest up. */
    public List<Design> designs() {
        return designs;
    }

    /** Whether no other is as good in both cost and performance, and better in one. */
    public boolean isUnbeaten(Design design) {
        return Double.isFinite(design.badness()) && designs.stream().noneMatch(other -> other.beats(design));
    }

    /** A sentence that names the cheapest design that meets every expectation; empty without a choice or an expectation. */
    public Optional<String> verdict() {
        return Optional.of(designs.stream()
                        .filter(Design::meetsExpectations)
                        .findFirst()
                        .map(design -> String.format(
                                Locale.ROOT,
                                "the cheapest design that meets every expectation: %s, for $%,.0f",
                                design.label(),
                                design.cost()))
                        .orElse("no design meets every expectation"))
                .filter(any ->
                        designs.size() > 1 && !study.points().get(0).claims().isEmpty());
    }
}
