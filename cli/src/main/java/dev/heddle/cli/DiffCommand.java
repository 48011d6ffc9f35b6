package dev.heddle.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.interop.ibnetdiscover.CablingDiff;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Plural;
import dev.heddle.run.ExitStatus;
import dev.heddle.study.text.TextTable;
import dev.heddle.topology.Network;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compare the cables of a model with those that ibnetdiscover found.")
final class DiffCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A .fabric model, or a generated .json configuration.")
    private Path model = Path.of("");

    @Parameters(index = "1", paramLabel = "DUMP", description = "The output of ibnetdiscover, with or without -p.")
    private Path dump = Path.of("");

    @Option(names = "--fabric", paramLabel = "NAME", description = "Which fabric is meant, if the model has several.")
    private @Nullable String fabric;

    @Option(names = "--layout", paramLabel = "NAME", description = "Name each cable by its label in this layout.")
    private @Nullable String layout;

    @Mixin
    private ParamOptions params = new ParamOptions();

    @Option(
            names = "--format",
            paramLabel = "text|json",
            description = "How to print the differences; text by default.")
    private OutputFormat format = OutputFormat.TEXT;

    @Override
    public Integer call() throws IOException {
        FabricPlan plan = open(model, params.assignments(), new Planner())
                .subnet(Optional.ofNullable(fabric), Optional.ofNullable(layout));
        CablingDiff.Result result = CablingDiff.between(plan, dump, terminal()::printDiagnostics);
        terminal().out().print(format == OutputFormat.JSON ? json(result) : text(result, plan.network()));
        return result.differences().isEmpty() ? ExitStatus.SUCCESS : ExitStatus.FINDINGS;
    }

    private static String json(CablingDiff.Result result) {
        ObjectNode json = Configuration.versionedJson();
        ArrayNode list = json.putArray("differences");
        result.differences()
                .forEach(difference -> list.addObject()
                        .put("kind", difference.kind().toString())
                        .put("planned", difference.planned().orElse(null))
                        .put("found", difference.found().orElse(null))
                        .put("line", difference.line().orElse(null))
                        .put("label", difference.label().orElse(null)));
        ArrayNode unmatched = json.putArray("unmatched");
        result.unmatched()
                .forEach(node -> unmatched
                        .addObject()
                        .put("node", node.name())
                        .put("line", node.line().orElse(null))
                        .put("reason", node.reason()));
        return Json.write(json);
    }

    private String text(CablingDiff.Result result, Network network) {
        List<CablingDiff.Difference> differences = result.differences();
        String unmatched = result.unmatched().stream()
                .map(node -> "  %s is %s: %s\n"
                        .formatted(
                                node.name(),
                                node.line()
                                        .map(line -> "only in the dump, on line " + line)
                                        .orElse("only in the plan"),
                                node.reason().replaceAll("\\p{Cc}", "?")))
                .collect(Collectors.joining());
        TextTable table = new TextTable();
        table.words(
                "cable",
                differences.stream().map(one -> one.kind().toString()).toList(),
                terminal().outStyle()::bad);
        table.words(
                "planned",
                differences.stream().map(one -> one.planned().orElse("-")).toList());
        table.words(
                "found",
                differences.stream().map(one -> one.found().orElse("-")).toList());
        table.figures(
                "line",
                differences.stream()
                        .map(one -> one.line().map(Object::toString).orElse("-"))
                        .toList());
        if (layout != null) {
            table.words(
                    "label",
                    differences.stream().map(one -> one.label().orElse("-")).toList());
        }
        return (differences.isEmpty() ? "" : table.render(terminal().outStyle()) + "\n")
                + (unmatched.isEmpty() ? "" : unmatched + "\n")
                + Plural.of(network.switchLinks() + network.hostLinks(), "cable") + " planned: "
                + (differences.isEmpty() ? "no differences" : Plural.of(differences.size(), "difference"))
                + "\n";
    }
}
