package dev.heddle.tests.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.cli.Heddle;
import dev.heddle.cli.terminal.Terminal;
import dev.heddle.value.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a command in this process, as a script would see it. */
public record Cli(int status, String out, String err) {
    public static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Heddle.execute(
                new Terminal(new PrintWriter(out), new PrintWriter(err), false, false, false),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Cli(status, out.toString(), err.toString());
    }

    /** The results of a run that must not be stopped by errors. */
    public static JsonNode runs(Path model, Object... options) {
        return run(Stream.concat(Stream.of("run", model, "--format", "json"), Stream.of(options))
                        .toArray())
                .json()
                .get("runs");
    }

    public static double metric(JsonNode run, String name) {
        JsonNode value = run.get("metrics").get(name);
        assertTrue(value != null && value.isNumber(), () -> name + " has no value in " + run);
        return value.doubleValue();
    }

    /** Without what may differ between two executions. */
    public static JsonNode untimed(JsonNode runs) {
        runs.forEach(run -> ((ObjectNode) run).remove("timing"));
        return runs;
    }

    public Cli succeeded() {
        assertEquals(0, status, () -> out + err);
        return this;
    }

    public void failedWith(int expectedStatus, String message) {
        assertEquals(expectedStatus, status, () -> out + err);
        assertTrue((out + err).contains(message), () -> out + err);
        assertFalse((out + err).contains("Exception"), () -> out + err);
    }

    /** The rules that a check of the file finds broken, in the order of their places. */
    public static List<String> rules(Path file) {
        return run("check", "--format", "json", file).json().findValuesAsText("rule");
    }

    public JsonNode json() {
        assertTrue(out.startsWith("{"), () -> out + err);
        try {
            return Json.read(out);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
