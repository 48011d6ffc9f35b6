package dev.heddle.run;

import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.StudyPlan;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.value.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The engine of OpenSM whose tables the switches hold from some time on.
 *
 * @param from in the result's unit: 0, or the time of a fault plus {@code subnet_manager_delay}
 */
public record EngineInForce(double from, String engine) {
    /** One for the start and one for each change within the run; none unless the routing is {@code opensm}. */
    static List<EngineInForce> of(StudyPlan plan, RunOutcome outcome) {
        if (!(plan instanceof ExperimentPlan experiment
                && experiment.preparedFabric().routing() instanceof OpenSmRouting intact)) {
            return List.of();
        }
        Clock clock = experiment.preparedFabric().sourceContext().clock();
        List<EngineInForce> engines =
                new ArrayList<>(List.of(new EngineInForce(0, intact.engine().toString())));
        double end = outcome.metrics().value(ExperimentMetrics.DURATION.name()).orElse(0);
        experiment
                .controls()
                .schedule()
                .ifPresent(schedule -> schedule.search(state -> {
                    EngineInForce next = new EngineInForce(
                            clock.inUnits((double) (state.last().fault().time() + schedule.managerDelay())),
                            intact.on(schedule.network()
                                            .without(state.condition().cutLinks()))
                                    .engine()
                                    .toString());
                    if (next.from < end && !next.engine.equals(engines.get(engines.size() - 1).engine)) {
                        engines.add(next);
                    }
                    return Optional.empty();
                }));
        return engines;
    }
}
