package dev.heddle.cli;

import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.booksim.BookSimImport;
import dev.heddle.dsl.discovery.DiscoveryImport;
import dev.heddle.dsl.exchange.GraphImport;
import dev.heddle.dsl.generator.Imported;
import dev.heddle.dsl.opensm.OpenSmFile;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Print a self-contained model made from another tool's file.")
final class ImportCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "The kind of file: booksim, ibnetdiscover, opensm, edges or dimacs.")
    private Kind kind = Kind.BOOKSIM;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to import.")
    private Path file = Path.of("");

    @Parameters(
            index = "2..*",
            paramLabel = "key=value",
            description =
                    "Settings that override BookSim's; for a graph, hosts=N on each switch; for ibnetdiscover, tables=FILE to route by.")
    private List<String> overrides = new ArrayList<>();

    private enum Kind {
        BOOKSIM,
        IBNETDISCOVER,
        OPENSM,
        EDGES,
        DIMACS
    }

    @Override
    public Integer call() throws IOException {
        Imported outcome = switch (kind) {
            case BOOKSIM -> BookSimImport.of(file, overrides);
            case IBNETDISCOVER ->
                DiscoveryImport.of(file, setting("tables=(.+)", "the only setting of a dump is tables=FILE"));
            case OPENSM -> {
                setting("(?!)", "an opensm.conf takes no settings");
                yield new OpenSmFile(file).toModel();
            }
            case EDGES -> GraphImport.of(GraphImport.Format.EDGES, file, hostsPerSwitch());
            case DIMACS -> GraphImport.of(GraphImport.Format.DIMACS, file, hostsPerSwitch());
        };
        terminal().warn(outcome.diagnostics());
        outcome.model().ifPresent(terminal().out()::print);
        return outcome.model().isPresent() ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }

    private int hostsPerSwitch() {
        return setting("hosts=(\\d{1,3})", "the only setting of a graph is hosts=N, from 0 to 999")
                .map(Integer::valueOf)
                .orElse(1);
    }

    /** The value of the one setting that may be given. */
    private Optional<String> setting(String form, String otherwise) {
        if (overrides.size() > 1 || !overrides.stream().allMatch(setting -> setting.matches(form))) {
            throw new ModelFile.BadRequest(otherwise, "");
        }
        return overrides.stream()
                .map(setting -> setting.replaceFirst(form, "$1"))
                .findFirst();
    }
}
