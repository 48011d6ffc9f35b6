package dev.heddle.study.report;

import dev.heddle.study.LevelVerdict;
import dev.heddle.study.StudyResults;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/** Each service level's throughput and worst latency, beside its bandwidth and deadline. */
final class LevelTable {
    private LevelTable() {}

    /** Empty if the model promises nothing. */
    static String html(StudyResults study) {
        List<LevelVerdict> levels = LevelVerdict.of(study);
        return levels.isEmpty()
                ? ""
                : "<table class=\"levels\">\n<tr><th>Point<th>Level<th>Throughput<th>Bandwidth<th>Worst latency<th>Deadline<th>Verdict\n"
                        + levels.stream().map(level -> row(study, level)).collect(Collectors.joining())
                        + "</table>\n<p class=\"note\">Throughput is that of all the level's sources together. A level that offers less than its bandwidth meets it by getting what it offers. Latency includes the wait at the source.</p>\n";
    }

    private static String row(StudyResults study, LevelVerdict level) {
        return "<tr><td>%s<td>%s<td>%s<td>%s<td>%s<td>%s<td class=\"%s\">%s\n"
                .formatted(
                        HtmlReport.escape(study.label(level.point())),
                        HtmlReport.escape(level.promise().level()),
                        amount(level.throughput(), "Gbps"),
                        amount(level.promise().bandwidth(), "Gbps"),
                        amount(level.worstLatency(), "ns"),
                        amount(level.promise().deadline(), "ns"),
                        level.isMissed() ? "bad" : level.isMet() ? "good" : "",
                        level.verdict());
    }

    private static String amount(double value, String unit) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                                .round(new MathContext(4))
                                .stripTrailingZeros()
                                .toPlainString() + " " + unit
                : "-";
    }
}
