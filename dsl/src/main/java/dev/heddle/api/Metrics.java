package dev.heddle.api;

import dev.heddle.rule.Spelling;
import java.util.List;
import java.util.Map;

/** Figures, by the names and in the units that the JSON output has. */
public final class Metrics {
    private final Map<String, Double> values;

    Metrics(Map<String, Double> values) {
        this.values = values;
    }

    public List<String> names() {
        return List.copyOf(values.keySet());
    }

    /**
     * NaN if there were no samples.
     *
     * @throws IllegalArgumentException if there is no such metric
     */
    public double get(String name) {
        Double value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("there is no metric `" + name + "`; " + Spelling.hint(name, names()));
        }
        return value;
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
