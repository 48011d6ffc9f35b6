package dev.heddle.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.cli.Heddle;
import dev.heddle.cli.terminal.Terminal;
import dev.heddle.value.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a model, given as text, without starting a process or needing a test library. */
public final class InProcessRuns {
    private InProcessRuns() {}

    public static List<JsonNode> of(int threads, String model) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        try {
            Path file = Files.writeString(Files.createTempFile("benchmark", ".fabric"), model);
            int status = Heddle.execute(
                    new Terminal(new PrintWriter(out), new PrintWriter(err), false, false, false),
                    new String[] {"run", file.toString(), "--threads=" + threads, "--format=json"});
            Files.delete(file);
            if (status != 0) {
                throw new IllegalStateException(err.toString() + out);
            }
            return Json.read(out.toString()).required("runs").valueStream().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static double metric(JsonNode run, String name) {
        return run.required("metrics").required(name).asDouble(Double.NaN);
    }
}
