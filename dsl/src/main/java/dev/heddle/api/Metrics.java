package dev.heddle.api;

import dev.heddle.metric.Readings;
import dev.heddle.rule.Spelling;
import java.util.List;

/** Figures, by the names and in the units that the JSON output has. */
public final class Metrics {
    private final Readings readings;

    Metrics(Readings readings) {
        this.readings = readings;
    }

    public List<String> names() {
        return readings.all().stream().map(Readings.Reading::name).toList();
    }

    /**
     * NaN if there were no samples.
     *
     * @throws IllegalArgumentException if there is no such metric
     */
    public double get(String name) {
        if (!names().contains(name)) {
            throw new IllegalArgumentException("there is no metric `" + name + "`; " + Spelling.hint(name, names()));
        }
        return readings.value(name).orElse(Double.NaN);
    }

    @Override
    public String toString() {
        return readings.toJson().toString();
    }
}
