package dev.heddle.cli;

import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.booksim.BookSimImport;
import dev.heddle.dsl.exchange.GraphImport;
import dev.heddle.dsl.generator.Imported;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Print a self-contained model made from another tool's file.")
final class ImportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "KIND", description = "The kind of file: booksim, edges or dimacs.")
    private Kind kind = Kind.BOOKSIM;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to import.")
    private Path file = Path.of("");

    @Parameters(
            index = "2..*",
            paramLabel = "key=value",
            description = "Settings that override BookSim's; for a graph, hosts=N on each switch.")
    private List<String> overrides = new ArrayList<>();

    private enum Kind {
        BOOKSIM,
        EDGES,
        DIMACS
    }

    @Override
    public Integer call() throws IOException {
        Imported outcome = switch (kind) {
            case BOOKSIM -> BookSimImport.of(file, overrides);
            case EDGES -> GraphImport.of(GraphImport.Format.EDGES, file, hostsPerSwitch());
            case DIMACS -> GraphImport.of(GraphImport.Format.DIMACS, file, hostsPerSwitch());
        };
        terminal().warn(outcome.diagnostics());
        outcome.model().ifPresent(terminal().out()::print);
        return outcome.model().isPresent() ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }

    private int hostsPerSwitch() {
        if (overrides.size() > 1 || !overrides.stream().allMatch(setting -> setting.matches("hosts=\\d{1,3}"))) {
            throw new ModelFile.BadRequest("the only setting of a graph is hosts=N, from 0 to 999", "");
        }
        return overrides.isEmpty() ? 1 : Integer.parseInt(overrides.get(0).substring("hosts=".length()));
    }
}
