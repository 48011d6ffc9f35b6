package dev.heddle.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.MetricValues;
import dev.heddle.value.Json;
import dev.heddle.value.Unit;
import java.util.List;
import java.util.Map;

/** Writes an outcome, with what names its run, as a {@link RunResult}. */
final class ResultJson {
    private ResultJson() {}

    static RunResult of(
            Configuration run,
            RunOutcome outcome,
            Map<String, String> autoChoices,
            List<EngineInForce> engines,
            double seconds,
            boolean withLinks) {
        ObjectNode json = Json.object().put("study", run.study());
        ObjectNode params = json.putObject("params");
        run.params().forEach(param -> params.put(param.key(), param.value().toString()));
        json.put("seed", run.seed())
                .put("status", outcome.status().toString())
                .put(
                        "time_unit",
                        outcome.timeUnit() == Unit.NONE
                                ? RunResult.NO_UNIT
                                : outcome.timeUnit().symbol());
        run.design().ifPresent(design -> json.put(RunResult.DESIGN, design));
        autoChoices.forEach(
                (property, choice) -> json.withObjectProperty(RunResult.AUTO).put(property, choice));
        engines.forEach(one -> json.withArrayProperty(RunResult.ENGINES)
                .addObject()
                .put("from", one.from())
                .put("engine", one.engine()));
        json.set("metrics", outcome.metrics().toJson());
        for (MetricValues.Curves kind : MetricValues.Curves.values()) {
            outcome.metrics().curves(kind).forEach((name, points) -> {
                ArrayNode list = json.withObjectProperty(kind.toString()).putArray(name);
                points.forEach(point -> list.addArray().add(point.x()).add(point.y()));
            });
        }
        addDetails(outcome.details(), withLinks, json);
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
        json.put("version", Version.CURRENT)
                .put(RunResult.REVISION, CorrectedResults.REVISION)
                .put("configuration_hash", run.hash())
                .putObject("timing")
                .put("seconds", seconds);
        return new RunResult(json);
    }

    private static void addDetails(RunOutcome.Details details, boolean withLinks, ObjectNode json) {
        if (details instanceof RunOutcome.OfExperiment experiment) {
            experiment
                    .faults()
                    .forEach(fault -> json.withArrayProperty("faults").add(fault.toJson()));
            experiment
                    .deadlock()
                    .forEach(channel -> json.withArrayProperty("deadlock").add(channel));
            experiment
                    .warnings()
                    .forEach(warning -> json.withArrayProperty("warnings").add(warning));
            experiment
                    .links()
                    .busiest()
                    .forEach(link -> json.withArrayProperty(RunResult.BUSIEST)
                            .addObject()
                            .put("link", link.name())
                            .put("utilisation", link.utilisation()));
            experiment
                    .promises()
                    .forEach(level -> json.withArrayProperty(RunResult.LEVELS).add(level.toJson()));
            experiment
                    .jobs()
                    .reports()
                    .forEach(job -> json.withArrayProperty(RunResult.JOBS).add(job.toJson()));
            if (withLinks) {
                experiment
                        .jobs()
                        .timelines()
                        .forEach(rank ->
                                json.withArrayProperty(RunResult.TIMELINES).add(rank.toJson()));
                json.set(RunResult.LINKS, experiment.links().toJson());
            }
        } else if (details instanceof RunOutcome.OfLayout layout) {
            layout.racks().forEach(rack -> json.withArrayProperty("racks").add(rack.toJson()));
        } else if (((RunOutcome.OfQueue) details).approximate()) {
            json.put("approximate", true);
        }
    }
}
