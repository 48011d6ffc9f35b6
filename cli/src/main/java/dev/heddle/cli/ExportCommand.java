package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.exchange.GraphExport;
import dev.heddle.dsl.generator.OutputFiles;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.rule.Site;
import dev.heddle.run.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write the links of each fabric, or the cable list of each layout.")
final class ExportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "KIND", description = "edges, dot or cables.")
    private Kind kind = Kind.EDGES;

    @Mixin
    private StudyOptions studies = new StudyOptions();

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder to write to.")
    private Path folder = Path.of("");

    @Option(names = "--hosts", description = "Also the hosts and their links.")
    private boolean withHosts;

    private enum Kind {
        EDGES,
        DOT,
        CABLES
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Preparation preparation = new Preparation(terminal());
        Optional<List<Map.Entry<String, Installation>>> subjects = subjects(preparation);
        if (subjects.isEmpty()) {
            return ExitStatus.FINDINGS;
        }
        List<OutputFiles.Output> outputs = subjects.get().stream()
                .map(subject -> new OutputFiles.Output(
                        subject.getKey(), () -> text(preparation.planner().fabric(subject.getValue(), Site.root()))))
                .toList();
        OutputFiles.write(outputs, kind == Kind.CABLES ? "csv" : kind.name().toLowerCase(Locale.ROOT), folder)
                .forEach(terminal().out()::println);
        return ExitStatus.SUCCESS;
    }

    /** By name, the fabrics or else the points of studies; empty after errors. */
    private Optional<List<Map.Entry<String, Installation>>> subjects(Preparation preparation)
            throws IOException, InterruptedException, ExecutionException {
        if (kind != Kind.CABLES && !studies.namesOne()) {
            return studies.model().fabrics(preparation).map(fabrics -> {
                if (fabrics.isEmpty()) {
                    throw new ModelFile.BadRequest(studies.model().file() + " holds no fabric", "");
                }
                return fabrics.stream()
                        .map(fabric -> Map.entry(fabric.name(), fabric))
                        .toList();
            });
        }
        Predicate<Configuration> wanted = kind == Kind.CABLES
                ? point -> point.isLayout()
                        || (point.settings().has(Configuration.LAYOUT)
                                && (studies.namesOne()
                                        || Inputs.isConfiguration(
                                                studies.model().file())))
                : point -> point.settings().has(Configuration.FABRIC);
        return studies.points(
                        preparation,
                        wanted,
                        kind == Kind.CABLES ? "layout" : "study on a fabric",
                        kind == Kind.CABLES ? "add `layout Hall on Fabric { ... }`" : "")
                .map(points -> points.stream()
                        .map(point -> Map.entry(point.study(), Installation.of(point.settings())))
                        .toList());
    }

    private String text(FabricPlan fabric) {
        GraphExport export = new GraphExport(fabric, withHosts);
        return switch (kind) {
            case EDGES -> export.edges();
            case DOT -> export.dot();
            case CABLES -> export.cables();
        };
    }
}
