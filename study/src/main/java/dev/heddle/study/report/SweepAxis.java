package dev.heddle.study.report;

import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.MissingRun;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The swept param that a study's curves run along. */
record SweepAxis(String param, Unit unit, boolean isLoad) {
    private static final Pattern AMOUNT = Pattern.compile("(-?\\d+(?:\\.\\d+)?) ?(\\D*)");

    /** How far chance may take the measured load from the stated one. */
    private static final double LOAD_TOLERANCE = 0.2;

    /** The load if that is swept, and else the numeric param with the most values; empty if none is numeric. */
    static Optional<SweepAxis> of(StudyResults study, List<MissingRun> missing) {
        Function<String, List<String>> values = param -> Stream.concat(
                        study.points().stream().map(point -> StudyResults.value(point, param)),
                        missing.stream()
                                .flatMap(run -> Stream.ofNullable(run.params().get(param))))
                .distinct()
                .toList();
        return study.points().get(0).params().keySet().stream()
                .filter(param -> values.apply(param).size() > 1 && isNumeric(values.apply(param)))
                .map(param -> of(param, study))
                .max(Comparator.comparing(SweepAxis::isLoad)
                        .thenComparing(axis -> values.apply(axis.param).size()));
    }

    /** A param is the load only if it is the load of all the traffic, at every point. */
    private static SweepAxis of(String param, StudyResults study) {
        Unit unit = quantity(StudyResults.value(study.points().get(0), param))
                .orElseThrow()
                .unit();
        SweepAxis load = new SweepAxis(param, unit.dimension() == Dimension.DATA ? Unit.BYTES : unit, true);
        List<PointSummary> measured = study.points().stream()
                .filter(point -> point.status() != RunStatus.DEADLOCK)
                .toList();
        boolean isLoad = unit.dimension() == Dimension.SCALAR
                && !measured.isEmpty()
                && measured.stream()
                        .allMatch(point -> study.traffics().stream()
                                .allMatch(traffic -> load.isNear(point, point.mean(traffic + "offered"))));
        return new SweepAxis(param, load.unit, isLoad);
    }

    private boolean isNear(PointSummary point, double offered) {
        double stated = position(StudyResults.value(point, param));
        return Math.abs(offered - stated) <= LOAD_TOLERANCE * stated;
    }

    /** All are quantities of one dimension. */
    private static boolean isNumeric(List<String> values) {
        return values.stream().allMatch(value -> quantity(value).isPresent())
                && values.stream()
                                .map(value -> quantity(value).orElseThrow().dimension())
                                .distinct()
                                .count()
                        == 1;
    }

    private static Optional<Quantity> quantity(String text) {
        Matcher amount = AMOUNT.matcher(text);
        return amount.matches()
                ? Unit.of(amount.group(2)).map(unit -> new Quantity(new BigDecimal(amount.group(1)), unit))
                : Optional.empty();
    }

    /** Where a value of the param lies. */
    double position(String amount) {
        return quantity(amount)
                .orElseThrow()
                .in(isLoad ? Unit.NONE : unit)
                .amount()
                .doubleValue();
    }

    /** A load is drawn as it was measured, unless a deadlock cut the measurement short. */
    double position(PointSummary point) {
        return isLoad && point.status() != RunStatus.DEADLOCK
                ? point.mean("offered")
                : position(StudyResults.value(point, param));
    }

    String name() {
        return isLoad ? "load" : param;
    }

    /** Sizes that lie far apart stand on a logarithmic axis, as benchmarks of messages plot them. */
    Plot.Axis axis(List<Plot.Line> lines) {
        String title = isLoad ? SweepCharts.LOAD : param + (unit == Unit.NONE ? "" : " (" + unit.symbol() + ")");
        return unit == Unit.BYTES ? Plot.Axis.fitting(title, lines, Plot.Dot::x) : Plot.Axis.linear(title);
    }
}
