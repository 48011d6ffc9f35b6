package dev.heddle.study.report;

import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import dev.heddle.study.StudyResults;
import dev.heddle.study.folder.MissingRun;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The swept param that a study's curves run along. */
record SweepAxis(String param, String unit, boolean isLoad) {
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
        SweepAxis load =
                new SweepAxis(param, unit(StudyResults.value(study.points().get(0), param)), true);
        List<PointSummary> measured = study.points().stream()
                .filter(point -> point.status() != RunStatus.DEADLOCK)
                .toList();
        boolean isLoad = List.of("", "%").contains(load.unit)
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

    /** All are numbers with one unit. */
    private static boolean isNumeric(List<String> values) {
        return values.stream().allMatch(AMOUNT.asMatchPredicate())
                && values.stream().map(SweepAxis::unit).distinct().count() == 1;
    }

    private static String unit(String amount) {
        return AMOUNT.matcher(amount).replaceFirst("$2");
    }

    /** Where a value of the param lies. */
    double position(String amount) {
        return Double.parseDouble(AMOUNT.matcher(amount).replaceFirst("$1")) / (isLoad && unit.equals("%") ? 100 : 1);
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

    String title() {
        return isLoad ? SweepCharts.LOAD : param + (unit.isEmpty() ? "" : " (" + unit + ")");
    }
}
