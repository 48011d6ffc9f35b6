package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.generator.OutputFiles;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "generate", description = "Write one self-contained JSON configuration per run.")
final class GenerateCommand extends Subcommand {
    @Mixin
    private StudyOptions studies = new StudyOptions();

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder to write to.")
    private Path folder = Path.of("");

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        List<Configuration> runs = studies.runs(new Preparation(terminal()));
        if (runs.isEmpty()) {
            return ExitStatus.FINDINGS;
        }
        OutputFiles.writeConfigurations(runs, folder).forEach(terminal().out()::println);
        return ExitStatus.SUCCESS;
    }
}
