package dev.heddle.cli;

import dev.heddle.cli.report.Report;
import dev.heddle.cli.study.Harvest;
import dev.heddle.cli.study.ResultFolder;
import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Rebuild report.html and the CSV tables from the runs that a folder holds.")
final class ReportCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A folder that run --out wrote.")
    private Path path = Path.of("");

    @Override
    public Integer call() throws IOException {
        try (ResultFolder folder = ResultFolder.openExisting(path)) {
            Harvest harvest = folder.harvest();
            if (harvest.missing() > 0) {
                terminal()
                        .err()
                        .println("warning: " + harvest.missing() + " of "
                                + DiagnosticFormat.count(harvest.planned(), "run")
                                + " not finished; the same `heddle run` completes the study");
            }
            terminal().out().println(write(folder, harvest, new Planner()));
            return ExitStatus.SUCCESS;
        }
    }

    /** Returns the report's file. */
    static Path write(ResultFolder folder, Harvest harvest, Planner planner) throws IOException {
        folder.summarise(harvest);
        Path file = folder.path().resolve("report.html");
        Report report = new Report(harvest, planner, study -> ResultText.of(List.of(study), new Style(false)));
        TextFiles.replace(file, report::writeTo);
        return file;
    }
}
