package dev.heddle.cli;

import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.rule.Spelling;
import dev.heddle.run.ExitStatus;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Say what a keyword, property, catalog entry, metric, unit or rule means.")
final class ExplainCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "Such as torus, buffer, latency.p99 or credit-loop.")
    private String name = "";

    @Override
    public Integer call() {
        Map<String, List<String>> all = Explanations.all();
        List<String> meanings = all.get(name);
        if (meanings == null) {
            throw new UsageException(
                    "there is nothing called `" + name + "`",
                    Spelling.suggest(name, all.keySet()).orElse("docs/reference/catalog.md lists all names"));
        }
        terminal().out().println(String.join("\n\n---\n\n", meanings).replace("\\*", "*"));
        return ExitStatus.SUCCESS;
    }
}
