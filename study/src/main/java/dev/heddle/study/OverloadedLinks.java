package dev.heddle.study;

import dev.heddle.metric.LinkUtilisation;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunStatus;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The busiest links of a point that was offered more than it carries, or that keeps some link full. They are of its first seed. */
public record OverloadedLinks(PointSummary point, List<LinkUtilisation.BusyLink> links) {
    private static final double FULL = 0.98;

    /** Results of an earlier release name no links. A job is meant to fill links, and names its own busiest. */
    public static Stream<OverloadedLinks> of(StudyResults study) {
        boolean hasJobs = !study.jobs().isEmpty();
        return study.points().stream()
                .filter(point -> point.status() == RunStatus.SATURATED
                        || (!hasJobs && point.estimate("utilisation.max").most() >= FULL))
                .map(point -> new OverloadedLinks(point, study.firstRun(point).busiestLinks()))
                .filter(found -> !found.links.isEmpty());
    }

    /** Those that are full or, if none is, the busiest. */
    public String describe() {
        return IntStream.range(0, links.size())
                .filter(i -> i == 0 || links.get(i).utilisation() >= FULL)
                .mapToObj(links::get)
                .map(link -> String.format(
                        Locale.ROOT, "%s (busy %.0f%% of the time)", link.name(), 100 * link.utilisation()))
                .collect(Collectors.joining(", "));
    }
}
