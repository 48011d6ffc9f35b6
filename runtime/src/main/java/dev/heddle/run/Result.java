package dev.heddle.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.metric.Expectation;
import dev.heddle.value.Json;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/** An outcome with what names its run. Only {@code seconds} may differ between two executions. */
public record Result(
        String study, List<Value.Field> params, long seed, String configurationHash, Outcome outcome, double seconds) {
    /** The results file: the runs in the order given. */
    public static String toJson(List<Result> results) {
        ObjectNode json = Configuration.versionedJson();
        json.putArray("runs").addAll(results.stream().map(Result::toNode).toList());
        return Json.write(json);
    }

    private ObjectNode toNode() {
        ObjectNode json = Json.object().put("study", study);
        ObjectNode paramsJson = json.putObject("params");
        params.forEach(param -> paramsJson.put(param.key(), param.value().toString()));
        json.put("seed", seed)
                .put("status", outcome.status().toString())
                .put(
                        "time_unit",
                        outcome.timeUnit() == Unit.NONE
                                ? "none"
                                : outcome.timeUnit().symbol());
        if (outcome.approximate()) {
            json.put("approximate", true);
        }
        json.set("metrics", outcome.metrics().toJson());
        outcome.metrics().series().forEach((name, points) -> {
            ArrayNode list = json.withObjectProperty("series").putArray(name);
            points.forEach(point -> list.addArray().add(point.time()).add(point.value()));
        });
        outcome.faults().forEach(fault -> json.withArrayProperty("faults").add(fault.toJson()));
        outcome.racks().forEach(rack -> json.withArrayProperty("racks").add(rack.toJson()));
        ArrayNode expectations = json.putArray("expectations");
        for (Expectation.Verdict verdict : outcome.verdicts()) {
            expectations
                    .addObject()
                    .put("expect", verdict.expectation().text())
                    .put("passed", verdict.passed())
                    .put(
                            "actual",
                            verdict.actual()
                                    .map(actual -> actual.amount().doubleValue())
                                    .orElse(null))
                    .put("bound", verdict.expectation().bound().amount().doubleValue())
                    .put("unit", verdict.expectation().bound().unit().symbol());
        }
        if (outcome.status() == Status.DEADLOCK) {
            outcome.deadlock().forEach(json.putArray("deadlock")::add);
        }
        json.put("version", Version.CURRENT)
                .put("configuration_hash", configurationHash)
                .putObject("timing")
                .put("seconds", seconds);
        return json;
    }
}
