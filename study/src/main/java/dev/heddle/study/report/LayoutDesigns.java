package dev.heddle.study.report;

import dev.heddle.run.PointSummary;
import dev.heddle.study.StudyResults;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sorts the points of a layout study into <em>designs</em>, each a line across sizes. Points are of one design if their params
 * name the same things, such as {@code torus}, and each is the k-th such point of its size.
 */
final class LayoutDesigns {
    private final StudyResults study;

    private LayoutDesigns(StudyResults study) {
        this.study = study;
    }

    /** Each design's points, by a name that no other has. The name is empty if the study is one design. */
    static Map<String, List<PointSummary>> of(StudyResults study) {
        LayoutDesigns designs = new LayoutDesigns(study);
        Map<List<Object>, Integer> seen = new HashMap<>();
        Collection<List<PointSummary>> groups = study.points().stream()
                .collect(Collectors.groupingBy(
                        point -> List.of(
                                designs.words(point),
                                seen.merge(List.of(designs.words(point), point.mean("switches")), 1, Integer::sum)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        Map<String, Long> uses = groups.stream().collect(Collectors.groupingBy(designs::name, Collectors.counting()));
        Map<String, List<PointSummary>> named = new LinkedHashMap<>();
        for (List<PointSummary> group : groups) {
            String name = designs.name(group);
            if (groups.size() == 1 || (!name.isEmpty() && uses.getOrDefault(name, 0L) == 1)) {
                named.put(name, group);
            } else {
                group.forEach(point -> named.put(study.label(point), List.of(point)));
            }
        }
        return named;
    }

    private List<String> words(PointSummary point) {
        return study.swept().stream()
                .map(param -> word(StudyResults.value(point, param)))
                .toList();
    }

    /** The name of a call or a word, and nothing for a number or a list. */
    private static String word(String value) {
        return value.replaceFirst("(?s)^([A-Za-z_]\\w*|\"[^\"]*\")?.*", "$1");
    }

    /** What the points have in common: a param's value, or else its word with the arguments that do not change. */
    private String name(List<PointSummary> group) {
        List<String> parts = new ArrayList<>();
        for (String param : study.swept()) {
            List<String> values = group.stream()
                    .map(point -> StudyResults.value(point, param))
                    .distinct()
                    .toList();
            if (values.size() == 1) {
                parts.add(study.label(group.get(0), List.of(param)));
            } else if (!word(values.get(0)).isEmpty()) {
                Stream<String> constant = StudyResults.arguments(values.get(0)).stream()
                        .filter(argument -> argument.contains("=")
                                && values.stream()
                                        .allMatch(value ->
                                                StudyResults.arguments(value).contains(argument)));
                parts.add(param + " = "
                        + Stream.concat(Stream.of("…"), constant)
                                .collect(Collectors.joining(", ", word(values.get(0)) + "(", ")")));
            }
        }
        return String.join(", ", parts);
    }
}
