package dev.heddle.cli;

import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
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
    public Integer call() throws IOException {
        studies.model()
                .open(this, new Planner())
                .generate(studies.study(), folder)
                .forEach(terminal().out()::println);
        return ExitStatus.SUCCESS;
    }
}
