package dev.heddle.study.text;

import dev.heddle.study.DesignChoice;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Locale;

/** What each design of an experiment costs and draws, beside its performance. */
final class DesignTable {
    private DesignTable() {}

    static String render(DesignChoice choice, String timeUnit, TextStyle style) {
        List<DesignChoice.Design> designs = choice.designs();
        TextTable table = new TextTable();
        if (designs.size() > 1) {
            table.words(
                    "design", designs.stream().map(DesignChoice.Design::label).toList());
        }
        table.figures(
                "cost.total ($)",
                designs.stream()
                        .map(design -> String.format(Locale.ROOT, "%,.0f", design.cost()))
                        .toList());
        table.figures(
                "power.total (W)",
                designs.stream()
                        .map(design -> String.format(Locale.ROOT, "%,.0f", design.power()))
                        .toList());
        if (designs.size() > 1) {
            boolean inNanos = choice.isTime() && timeUnit.equals(Unit.NANOSECONDS.symbol());
            Unit unit = inNanos
                    ? JobTables.timeUnit(designs.stream().mapToDouble(DesignChoice.Design::figure))
                    : Unit.CYCLES;
            double factor = inNanos ? JobTables.factor(Unit.NANOSECONDS, unit) : 1;
            table.numbers(
                    choice.metric() + (choice.isTime() ? " (" + unit.symbol() + ")" : ""),
                    designs,
                    design -> design.figure() * factor);
            table.words(
                    "unbeaten",
                    designs.stream()
                            .map(design -> choice.isUnbeaten(design) ? "yes" : "")
                            .toList());
        }
        return "\n" + table.render(style)
                + choice.verdict()
                        .map(verdict -> "  " + style.strong(verdict) + "\n")
                        .orElse("");
    }
}
