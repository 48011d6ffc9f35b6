package dev.heddle.api;

import dev.heddle.run.RunResult;
import java.util.Map;

/** The result of one study at one sweep point and seed. */
public final class Run {
    private final RunResult result;

    Run(RunResult result) {
        this.result = result;
    }

    public String study() {
        return result.study();
    }

    /** Those that the study swept or read, each written as in a model. */
    public Map<String, String> params() {
        return result.params();
    }

    public long seed() {
        return result.seed();
    }

    /** {@code ok}, {@code saturated} or {@code deadlock}. */
    public String status() {
        return result.status().toString();
    }

    /** Whether every expectation held, and there was no deadlock. */
    public boolean passed() {
        return !result.failed();
    }

    public Metrics metrics() {
        return new Metrics(result.metrics());
    }

    /** All of it, as {@code heddle run --format json} prints a single run. */
    public String toJson() {
        return result.toJson();
    }
}
