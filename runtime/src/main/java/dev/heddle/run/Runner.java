package dev.heddle.run;

import dev.heddle.configuration.Configuration;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.LayoutPlan;
import dev.heddle.plan.Planner;
import dev.heddle.plan.QueuePlan;
import dev.heddle.plan.StudyPlan;
import dev.heddle.rule.Site;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/** Runs checked configurations, from any number of threads. */
public final class Runner {
    private final Planner planner;

    public Runner(Planner planner) {
        this.planner = planner;
    }

    /** Runs one seed. It goes through the JSON form, so that the engine runs just what the generator writes. */
    public Result run(Configuration generated, DoubleConsumer progress) {
        Site root = Site.root();
        Configuration configuration = Configuration.parse(generated.toJson(), Path.of(""), root);
        StudyPlan plan = planner.plan(configuration, root);
        long began = System.nanoTime();
        Outcome outcome = plan instanceof ExperimentPlan experiment
                ? new Simulation(experiment).run(progress)
                : plan instanceof LayoutPlan layout ? Outcome.of(layout) : Outcome.of((QueuePlan) plan);
        double seconds = (double) (System.nanoTime() - began) / 1e9;
        return new Result(
                configuration.study(),
                configuration.params(),
                configuration.seed(),
                configuration.hash(),
                outcome,
                seconds);
    }
}
