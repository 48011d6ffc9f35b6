package dev.heddle.cli;

import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import dev.heddle.study.executor.ResultFolderRunner;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Rebuild report.html and the CSV tables from the runs that a folder holds.")
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A folder that run --out wrote.")
    private Path path = Path.of("");

    @Override
    public Integer call() throws IOException {
        new ResultFolderRunner(path, new Planner(), terminal())
                .report()
                .forEach(terminal().out()::println);
        return ExitStatus.SUCCESS;
    }
}
