package dev.heddle.study.report;

import dev.heddle.study.DesignChoice;
import java.util.Comparator;
import java.util.List;

/** Performance against cost, with a dot for each design. */
final class DesignCharts {
    private DesignCharts() {}

    static Chart of(DesignChoice choice, String timeUnit) {
        Plot plot = new Plot(
                "",
                Plot.Kind.SCATTER,
                Plot.Axis.linear("cost ($)"),
                Plot.Axis.linear(choice.metric() + (choice.isTime() ? " (" + timeUnit + ")" : "")),
                choice.designs().stream()
                        .sorted(Comparator.comparing(design -> !choice.isUnbeaten(design)))
                        .map(design -> new Plot.Line(
                                design.label(),
                                List.of(new Plot.Dot(
                                        design.cost(),
                                        design.figure(),
                                        0,
                                        choice.isUnbeaten(design) ? "" : "beaten by another design"))))
                        .toList(),
                List.of());
        return new Chart(
                "Performance against cost",
                "Hollow: another design is as good in both, and better in one. "
                        + choice.verdict()
                                .map(verdict -> "Verdict: " + verdict + ".")
                                .orElse(""),
                choice.designs().size() > 1 ? plot.paged().toList() : List.of());
    }
}
