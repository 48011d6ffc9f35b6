package dev.heddle.study.folder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.generator.OutputNames;
import dev.heddle.run.RunResult;
import dev.heddle.value.Json;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which runs a folder is meant to hold, in order: those of the last command that ran into it.
 *
 * @param warnings what the check of the model said, for the report
 */
public record Manifest(String title, List<String> warnings, List<Entry> runs) {
    private static final String FILE_NAME = "\\w[\\w-]*\\.json";

    /** The names of a run's two files. */
    public record Entry(String configuration, String result) {
        /** Whether a result is this run's, and not another that was copied over it. */
        boolean names(RunResult stored) {
            return result.equals(RunResult.fileName(stored.study(), stored.hash()));
        }
    }

    static Manifest of(String title, List<String> warnings, List<Configuration> runs) {
        List<String> names = OutputNames.ofConfigurations(
                runs.stream().map(Configuration::study).toList());
        return new Manifest(
                title,
                warnings,
                IntStream.range(0, runs.size())
                        .mapToObj(i -> new Entry(names.get(i), RunResult.fileName(runs.get(i))))
                        .toList());
    }

    static Manifest read(Path file) throws IOException {
        JsonNode json = Configuration.readVersioned(TextFiles.read(file, TextFiles.MAX_BYTES), file.toString());
        List<Entry> runs = json.path("runs")
                .valueStream()
                .map(run -> new Entry(
                        run.path("configuration").asText(), run.path("result").asText()))
                .toList();
        if (runs.isEmpty()
                || !runs.stream()
                        .allMatch(run -> run.configuration().matches(FILE_NAME)
                                && run.result().matches(FILE_NAME))) {
            throw new IOException(
                    "cannot read " + file + ": it does not list runs; run the model again with this --out");
        }
        return new Manifest(
                json.path("title").asText(),
                json.path("warnings").valueStream().map(JsonNode::asText).toList(),
                runs);
    }

    String toJson() {
        ObjectNode json = Configuration.versionedJson().put("title", title);
        warnings.forEach(warning -> json.withArrayProperty("warnings").add(warning));
        ArrayNode list = json.putArray("runs");
        runs.forEach(run ->
                list.addObject().put("configuration", run.configuration()).put("result", run.result()));
        return Json.write(json);
    }
}
