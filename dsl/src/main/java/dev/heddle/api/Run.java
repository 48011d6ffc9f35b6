package dev.heddle.api;

import dev.heddle.run.Result;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The result of one study at one sweep point and seed. */
public final class Run {
    private final Result result;

    Run(Result result) {
        this.result = result;
    }

    public String study() {
        return result.study();
    }

    /** Those that the study swept or read, each written as in a model. */
    public Map<String, String> params() {
        return result.params().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Value.Field::key, param -> param.value().toString()));
    }

    public long seed() {
        return result.seed();
    }

    /** {@code ok}, {@code saturated} or {@code deadlock}. */
    public String status() {
        return result.outcome().status().toString();
    }

    /** Whether every expectation held, and there was no deadlock. */
    public boolean passed() {
        return !result.outcome().failed();
    }

    public Metrics metrics() {
        return new Metrics(result.outcome().metrics());
    }

    /** All of it, as {@code heddle run --format json} prints a single run. */
    public String toJson() {
        return Result.toJson(List.of(result));
    }
}
