package dev.heddle.plan;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.plan.bandwidth.BusiestLinks;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Clock;
import dev.heddle.value.Json;
import java.util.List;

/**
 * Where the traffics and jobs of an experiment put most at one sweep point, found without a simulation.
 *
 * @param senders empty if the experiment has errors
 */
public record ExperimentLoads(Configuration point, Clock clock, List<BusiestLinks> senders) {
    public static ExperimentLoads of(Configuration point, Planner planner) {
        ProblemSite root = ProblemSite.root();
        return ProblemSite.attempt(() ->
                        NetworkSpec.of(point.settings()).awaitsSearch() ? planner.checkAndSearch(point, root) : point)
                .flatMap(complete -> ProblemSite.attempt(() -> (ExperimentPlan) planner.plan(complete, root)))
                .map(plan -> new ExperimentLoads(
                        point,
                        plan.preparedFabric().sourceContext().clock(),
                        BusiestLinks.of(
                                plan.preparedFabric(),
                                plan.traffics(),
                                plan.jobs().all(),
                                plan.seed())))
                .orElse(new ExperimentLoads(point, Clock.CYCLES, List.of()));
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("study", point.study());
        ObjectNode params = json.putObject("params");
        point.params().forEach(param -> params.put(param.key(), param.value().toString()));
        ArrayNode list = json.putArray("senders");
        senders.forEach(sender -> list.add(sender.toJson()));
        return json;
    }
}
