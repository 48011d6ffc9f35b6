package dev.heddle.cli;

import dev.heddle.interop.Importer;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Print a self-contained model made from another tool's file.")
final class ImportCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description =
                    "The kind of file: booksim, ibnetdiscover, opensm, edges, dimacs, perftest, osu or nccl_tests.")
    private Importer kind = Importer.BOOKSIM;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to import.")
    private Path file = Path.of("");

    @Parameters(
            index = "2..*",
            paramLabel = "key=value",
            description =
                    "Settings that override BookSim's; for a graph, hosts=N on each switch; for ibnetdiscover, tables=FILE to route by, and hosts=machines to gather adapters into machines; for opensm, partitions=FILE and policy=FILE to read with it; for a benchmark's output, program=NAME, table=N, speed=HDR, hosts=N, ranks_per_host=N and rails=N.")
    private List<String> overrides = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        ImportResult outcome = kind.read(file, overrides);
        terminal().printDiagnostics(outcome.diagnostics());
        outcome.model().ifPresent(terminal().out()::print);
        return outcome.model().isPresent() ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }
}
