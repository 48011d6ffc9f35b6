package dev.heddle.cli;

import dev.heddle.interop.ExportRequest;
import dev.heddle.interop.Exporter;
import dev.heddle.interop.SvgExport;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description =
                "Write each fabric for another program or as a drawing, or the cables or the bill of each layout.")
final class ExportCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "opensm, ibsim, tables, slurm, edges, dot, cables, bill or svg.")
    private Exporter kind = Exporter.EDGES;

    @Mixin
    private StudyOptions studies = new StudyOptions();

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder to write to.")
    private Path folder = Path.of("");

    @Option(names = "--hosts", description = "Also the hosts and their links.")
    private boolean withHosts;

    @Option(
            names = {"--colour", "--color"},
            paramLabel = "rate|load|fault",
            description = "For svg: what the links show; their rate by default. A load takes a run.")
    private SvgExport.@Nullable Colour colour;

    @Override
    public Integer call() throws IOException {
        kind.write(new ExportRequest(
                        planner -> studies.model().open(this, planner),
                        studies.study(),
                        withHosts,
                        Optional.ofNullable(colour),
                        folder))
                .forEach(terminal().out()::println);
        return ExitStatus.SUCCESS;
    }
}
