package dev.heddle.study.text;

import static java.util.stream.Collectors.joining;

import dev.heddle.rule.Plural;
import dev.heddle.run.PointSummary;
import dev.heddle.study.LevelVerdict;
import dev.heddle.study.OverloadedLinks;
import dev.heddle.study.StudyResults;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What stands below a study's figures: its service levels, its busiest links, and what each {@code auto} and OpenSM chose. */
final class ResultNotes {
    private static final int MOST_LINES = 5;

    private final StudyResults study;
    private final TextStyle style;

    ResultNotes(StudyResults study, TextStyle style) {
        this.study = study;
        this.style = style;
    }

    /** Empty if the model promises nothing. */
    String levels() {
        List<LevelVerdict> levels = LevelVerdict.of(study);
        if (levels.isEmpty()) {
            return "";
        }
        TextTable table = new TextTable();
        study.swept()
                .forEach(param -> table.words(
                        param + " =",
                        IntStream.range(0, levels.size())
                                .mapToObj(i -> i > 0
                                                && levels.get(i - 1)
                                                        .point()
                                                        .equals(levels.get(i).point())
                                        ? ""
                                        : StudyResults.value(levels.get(i).point(), param))
                                .toList()));
        table.words(
                "level", levels.stream().map(level -> level.promise().level()).toList());
        table.numbers("throughput", levels, LevelVerdict::throughput);
        table.numbers("bandwidth", levels, level -> level.promise().bandwidth());
        table.numbers("latency.max", levels, LevelVerdict::worstLatency);
        table.numbers("deadline", levels, level -> level.promise().deadline());
        table.words(
                "verdict",
                levels.stream().map(LevelVerdict::verdict).toList(),
                verdict -> verdict.startsWith("misses") ? style.bad(verdict) : verdict);
        return "\n" + table.render(style);
    }

    String busiestLinks() {
        return limited(OverloadedLinks.of(study)
                .map(found -> "  busiest" + study.place(found.point()) + ": " + found.describe() + "\n")
                .toList());
    }

    String autoChoices() {
        return whereDifferent(
                "auto chose",
                point -> point.autoChoices().entrySet().stream()
                        .map(choice -> choice.getKey() + " = " + choice.getValue())
                        .collect(joining(", ")));
    }

    String routingEngines() {
        return whereDifferent(
                "routing engine",
                point -> point.routingEngines().stream()
                        .map(one -> one.engine()
                                + (one.from() == 0
                                        ? ""
                                        : String.format(Locale.ROOT, " from %.0f %s", one.from(), point.timeUnit())))
                        .collect(joining(", then ")));
    }

    /** One line if all points agree, and else one for each text, at the first point that has it. */
    private String whereDifferent(String heading, Function<PointSummary, String> text) {
        Map<String, PointSummary> firsts = new LinkedHashMap<>();
        study.points().forEach(point -> firsts.putIfAbsent(text.apply(point), point));
        return limited(firsts.entrySet().stream()
                .filter(first -> !first.getKey().isEmpty())
                .map(first -> "  " + heading + (firsts.size() == 1 ? "" : study.place(first.getValue())) + ": "
                        + first.getKey() + "\n")
                .toList());
    }

    private static String limited(List<String> lines) {
        return lines.stream().limit(MOST_LINES).collect(joining())
                + (lines.size() > MOST_LINES
                        ? "  and at " + Plural.of(lines.size() - MOST_LINES, "more point")
                                + ", which the JSON results list\n"
                        : "");
    }
}
