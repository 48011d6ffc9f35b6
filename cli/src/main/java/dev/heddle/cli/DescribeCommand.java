package dev.heddle.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.run.ExitStatus;
import dev.heddle.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "describe", description = "Print the static figures of each fabric.")
final class DescribeCommand extends Subcommand {
    @Mixin
    private ModelOptions model = new ModelOptions();

    @Option(names = "--format", paramLabel = "text|json", description = "How to print the figures; text by default.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Preparation preparation = new Preparation(terminal());
        Optional<List<Installation>> found = model.fabrics(preparation);
        if (found.isEmpty()) {
            return ExitStatus.FINDINGS;
        }
        List<FabricPlan> fabrics = preparation.plans(found.get()).toList();
        terminal().out().print(format == Format.JSON ? json(fabrics) : text(fabrics));
        return ExitStatus.SUCCESS;
    }

    private static String json(List<FabricPlan> fabrics) {
        ObjectNode json = Configuration.versionedJson();
        ArrayNode list = json.putArray("fabrics");
        fabrics.forEach(fabric -> list.addObject()
                .put("name", fabric.name())
                .set("metrics", fabric.metrics().toJson()));
        return Json.write(json);
    }

    private String text(List<FabricPlan> fabrics) {
        return fabrics.isEmpty()
                ? model.file() + " holds no fabric\n"
                : FabricText.of(fabrics, terminal().outStyle());
    }
}
