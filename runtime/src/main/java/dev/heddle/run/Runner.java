package dev.heddle.run;

import dev.heddle.configuration.Configuration;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.LayoutPlan;
import dev.heddle.plan.Planner;
import dev.heddle.plan.QueuePlan;
import dev.heddle.plan.StudyPlan;
import dev.heddle.rule.Site;
import dev.heddle.value.Unit;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/** Runs checked configurations, from any number of threads. */
public final class Runner {
    private final Planner planner;

    private final boolean withLinks;
    private final int threads;

    /**
     * @param withLinks whether results list the utilisation of each link
     * @param threads how many one run may use
     */
    public Runner(Planner planner, boolean withLinks, int threads) {
        this.planner = planner;
        this.withLinks = withLinks;
        this.threads = threads;
    }

    /** Runs one seed. It goes through the JSON form, so that the engine runs just what the generator writes. */
    public Result run(Configuration generated, DoubleConsumer progress) {
        Site root = Site.root();
        Configuration configuration = Configuration.parse(generated.toJson(), Path.of(""), root);
        StudyPlan plan = planner.plan(configuration, root);
        long began = System.nanoTime();
        Outcome outcome = run(plan, threads, progress);
        return ResultJson.of(configuration, outcome, (double) (System.nanoTime() - began) / 1e9, withLinks);
    }

    public static Outcome run(StudyPlan plan, int threads, DoubleConsumer progress) {
        if (plan instanceof ExperimentPlan experiment) {
            return experiment
                    .controls()
                    .goal()
                    .map(goal -> new SaturationSearch(experiment, goal, threads).run(progress))
                    .orElseGet(() -> new Simulation(experiment, threads).run(progress));
        }
        if (plan instanceof LayoutPlan layout) {
            return Outcome.of(
                    plan,
                    Status.OK,
                    Unit.NONE,
                    layout.metrics(),
                    new Outcome.OfLayout(layout.layout().racks()));
        }
        QueuePlan queue = (QueuePlan) plan;
        return Outcome.of(
                plan,
                Status.OK,
                Unit.NONE,
                queue.study().run(queue.seed()),
                new Outcome.OfQueue(queue.study().isApproximate()));
    }
}
