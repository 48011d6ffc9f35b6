package dev.heddle.run;

import dev.heddle.configuration.Configuration;
import dev.heddle.metric.QueueMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.LayoutPlan;
import dev.heddle.plan.Planner;
import dev.heddle.plan.QueuePlan;
import dev.heddle.plan.StudyPlan;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Unit;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/** Runs checked configurations, from any number of threads. */
public final class ConfigurationRunner {
    private final Planner planner;

    private final boolean withLinks;
    private final int threads;

    /**
     * @param withLinks whether results list the utilisation of each link
     * @param threads how many one run may use
     */
    public ConfigurationRunner(Planner planner, boolean withLinks, int threads) {
        this.planner = planner;
        this.withLinks = withLinks;
        this.threads = threads;
    }

    /** Runs one seed. It goes through the JSON form, so that the engine runs just what the generator writes. */
    public RunResult run(Configuration generated, DoubleConsumer progress) {
        ProblemSite root = ProblemSite.root();
        Configuration configuration = Configuration.parse(generated.toJson(), Path.of(""), root);
        StudyPlan plan = planner.plan(configuration, root);
        long began = System.nanoTime();
        RunOutcome outcome = run(plan, threads, progress);
        return ResultJson.of(
                configuration,
                outcome,
                planner.autoChoices(configuration, plan),
                EngineInForce.of(plan, outcome),
                (double) (System.nanoTime() - began) / 1e9,
                withLinks);
    }

    public static RunOutcome run(StudyPlan plan, int threads, DoubleConsumer progress) {
        if (plan instanceof ExperimentPlan experiment && experiment.jobs().usesFlowEngine()) {
            return new FlowSimulation(experiment).run(progress);
        }
        if (plan instanceof ExperimentPlan experiment) {
            return experiment
                    .controls()
                    .goal()
                    .map(goal -> new SaturationSearch(experiment, goal, threads).run(progress))
                    .orElseGet(() -> new Simulation(experiment, threads).run(progress));
        }
        if (plan instanceof LayoutPlan layout) {
            return RunOutcome.of(
                    plan,
                    RunStatus.OK,
                    Unit.NONE,
                    layout.metrics(),
                    new RunOutcome.OfLayout(layout.layout().racks()));
        }
        QueuePlan queue = (QueuePlan) plan;
        return RunOutcome.of(
                plan,
                RunStatus.OK,
                Unit.NONE,
                QueueMetrics.of(queue.study().solve(queue.seed())),
                new RunOutcome.OfQueue(queue.study().isApproximate()));
    }
}
