package dev.heddle.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelInput;
import dev.heddle.plan.ExperimentLoads;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.run.ExitStatus;
import dev.heddle.study.text.BandwidthTables;
import dev.heddle.study.text.FabricTables;
import dev.heddle.value.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "describe",
        description = "Print the static figures of each fabric, and the busiest links of each experiment.")
final class DescribeCommand extends Subcommand {
    @Mixin
    private ModelOptions model = new ModelOptions();

    @Option(names = "--format", paramLabel = "text|json", description = "How to print the figures; text by default.")
    private OutputFormat format = OutputFormat.TEXT;

    @Override
    public Integer call() throws IOException {
        ModelInput input = model.open(this, new Planner());
        List<FabricPlan> fabrics = input.fabrics().stream().map(input::plan).toList();
        List<ExperimentLoads> loads = input.firstPoints().stream()
                .map(point -> ExperimentLoads.of(point, input.planner()))
                .toList();
        terminal()
                .out()
                .print(
                        format == OutputFormat.JSON
                                ? json(fabrics, loads)
                                : text(fabrics, input.file())
                                        + BandwidthTables.ofLoads(
                                                loads, terminal().outStyle()));
        return ExitStatus.SUCCESS;
    }

    private static String json(List<FabricPlan> fabrics, List<ExperimentLoads> loads) {
        ObjectNode json = Configuration.versionedJson();
        ArrayNode list = json.putArray("fabrics");
        fabrics.forEach(fabric -> list.addObject()
                .put("name", fabric.name())
                .set("metrics", fabric.metrics().toJson()));
        loads.forEach(experiment -> json.withArrayProperty("experiments").add(experiment.toJson()));
        return Json.write(json);
    }

    private String text(List<FabricPlan> fabrics, Path file) {
        return fabrics.isEmpty()
                ? file + " holds no fabric\n"
                : FabricTables.of(fabrics, terminal().outStyle());
    }
}
