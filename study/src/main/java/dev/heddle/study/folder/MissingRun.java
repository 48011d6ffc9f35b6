package dev.heddle.study.folder;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.value.Json;
import dev.heddle.value.TextFiles;
import dev.heddle.value.ValueJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run of the manifest that has no usable result.
 *
 * @param params each written as in a model; empty if its configuration is gone too
 * @param cause such as "has not finished"
 */
public record MissingRun(
        String study, String configuration, Map<String, String> params, OptionalLong seed, String cause) {
    public static final String UNFINISHED = "has not finished";

    /** Reads no more of the configuration than names the run. */
    static MissingRun of(Path configuration, String cause) {
        String file = String.valueOf(configuration.getFileName());
        Map<String, String> params = new LinkedHashMap<>();
        OptionalLong seed;
        try {
            JsonNode json = Json.read(TextFiles.read(configuration, TextFiles.MAX_BYTES));
            json.path("params")
                    .forEachEntry((name, value) ->
                            params.put(name, ValueJson.fromJson(value).toString()));
            seed = Stream.of("/experiment/settings/seed", "/queue/settings/seed")
                    .map(json::at)
                    .filter(JsonNode::isNumber)
                    .mapToLong(JsonNode::asLong)
                    .findFirst();
        } catch (IOException | ArithmeticException unreadable) {
            seed = OptionalLong.empty();
        }
        return new MissingRun(file.replaceFirst("-\\d+\\.json$", ""), file, params, seed, cause);
    }

    /** Such as "offered = 0.2, seed = 3". */
    public String label() {
        return params.isEmpty() && seed.isEmpty()
                ? configuration
                : Stream.concat(
                                params.entrySet().stream().map(param -> param.getKey() + " = " + param.getValue()),
                                seed.stream().mapToObj(value -> "seed = " + value))
                        .collect(Collectors.joining(", "));
    }
}
