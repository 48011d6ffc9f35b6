package dev.heddle.study.executor;

import dev.heddle.configuration.Configuration;
import dev.heddle.plan.Planner;
import dev.heddle.run.ConfigurationRunner;
import dev.heddle.run.RunResult;
import dev.heddle.run.RunResults;
import dev.heddle.study.ParallelJobs;
import dev.heddle.study.folder.Manifest;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.study.folder.RunExecutor;
import java.util.List;
import java.util.Map;

/** Executes runs on this machine. */
public record ThreadExecutor(Planner planner, ParallelJobs jobs) implements RunExecutor {
    /** Stores nothing. As text, a result takes a fraction of the memory of its tree. */
    public RunResults executeInMemory(List<Configuration> runs) {
        ConfigurationRunner runner = runner(runs.size(), false);
        List<String> texts =
                jobs.execute(runs, (run, progress) -> runner.run(run, progress).toJson(), "run", false);
        return new RunResults(
                texts.size(),
                index -> RunResult.parse(texts.get(index), "a result").get(0));
    }

    @Override
    public boolean execute(ResultFolder folder, Map<Manifest.Entry, Configuration> missing) {
        ConfigurationRunner runner = runner(missing.size(), true);
        jobs.execute(
                List.copyOf(missing.entrySet()),
                (run, progress) -> folder.store(run.getKey(), runner.run(run.getValue(), progress)),
                "run",
                false);
        return true;
    }

    /** Runs side by side never wait for each other, so a run gets further threads only if there are more than runs. */
    private ConfigurationRunner runner(int runs, boolean withLinks) {
        return new ConfigurationRunner(planner, withLinks, Math.max(1, jobs.threads() / Math.max(1, runs)));
    }
}
