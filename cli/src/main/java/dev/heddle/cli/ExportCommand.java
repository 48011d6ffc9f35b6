package dev.heddle.cli;

import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.exchange.Export;
import dev.heddle.dsl.exchange.GraphExport;
import dev.heddle.dsl.exchange.IbsimExport;
import dev.heddle.dsl.exchange.SlurmExport;
import dev.heddle.dsl.exchange.TablesExport;
import dev.heddle.dsl.generator.OutputFiles;
import dev.heddle.dsl.opensm.OpenSmExport;
import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Site;
import dev.heddle.run.ExitStatus;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write each fabric for another program, or the cable list of each layout.")
final class ExportCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "KIND", description = "opensm, ibsim, tables, slurm, edges, dot or cables.")
    private Kind kind = Kind.EDGES;

    @Mixin
    private StudyOptions studies = new StudyOptions();

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder to write to.")
    private Path folder = Path.of("");

    @Option(names = "--hosts", description = "Also the hosts and their links.")
    private boolean withHosts;

    /** In the first line of the files that operators also write by hand. */
    private static final String SIGNATURE = ", written by Heddle";

    private enum Kind {
        OPENSM,
        IBSIM,
        TABLES,
        SLURM,
        EDGES,
        DOT,
        CABLES
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        return switch (kind) {
            case OPENSM -> export(new OpenSmExport());
            case IBSIM -> export(new IbsimExport());
            case TABLES -> export(new TablesExport());
            case SLURM -> export(new SlurmExport());
            case EDGES -> export(GraphExport::edges, "edges");
            case DOT -> export(GraphExport::dot, "dot");
            case CABLES -> export(GraphExport::cables, "csv");
        };
    }

    /** The file has the name that its program expects, so several fabrics get a folder each. */
    private int export(Export export) throws IOException, InterruptedException, ExecutionException {
        if (withHosts || studies.namesOne()) {
            throw new ModelFile.BadRequest(
                    "--hosts and --study are for edges, dot and cables", "choose params with --set");
        }
        Preparation preparation = new Preparation(new Planner(Set.of(), export), terminal());
        Analysis analysis = preparation.prepare(
                studies.model()
                        .check(
                                preparation.planner(),
                                kind == Kind.OPENSM ? ModelFile::analyze : ModelFile::analyzeFabrics),
                checked -> checked.fabrics().stream());
        if (analysis.hasErrors()) {
            return ExitStatus.FINDINGS;
        }
        List<FabricPlan> fabrics =
                preparation.plans(analysis.fabrics()).filter(export::takes).toList();
        if (fabrics.isEmpty()) {
            throw new ModelFile.BadRequest(
                    studies.model().file() + " holds no fabric to export",
                    analysis.fabrics().isEmpty() ? "" : FabricSchema.NEEDS_STANDARD);
        }
        Map<Path, String> files = new LinkedHashMap<>();
        for (FabricPlan fabric : fabrics) {
            Path own = TextFiles.folder(fabrics.size() == 1 ? folder : folder.resolve(fabric.name()));
            files.put(own.resolve(export.fileName()), export.text(fabric));
        }
        write(files);
        return ExitStatus.SUCCESS;
    }

    private void write(Map<Path, String> files) throws IOException {
        for (Map.Entry<Path, String> file : files.entrySet()) {
            if (file.getValue().contains(SIGNATURE)
                    && Files.isRegularFile(file.getKey())
                    && !TextFiles.read(file.getKey(), TextFiles.MAX_BYTES).contains(SIGNATURE)) {
                throw new ModelFile.BadRequest(
                        "Heddle did not write " + file.getKey() + ", and does not replace it",
                        "move it away, or export to another folder");
            }
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            TextFiles.replace(file.getKey(), file.getValue());
            terminal().out().println(file.getKey());
        }
    }

    private int export(Function<GraphExport, String> form, String extension)
            throws IOException, InterruptedException, ExecutionException {
        Preparation preparation = new Preparation(terminal());
        Optional<List<Map.Entry<String, Installation>>> subjects = subjects(preparation);
        if (subjects.isEmpty()) {
            return ExitStatus.FINDINGS;
        }
        List<OutputFiles.Output> outputs = subjects.get().stream()
                .map(subject -> new OutputFiles.Output(
                        subject.getKey(),
                        () -> form.apply(new GraphExport(
                                preparation.planner().fabric(subject.getValue(), Site.root()), withHosts))))
                .toList();
        OutputFiles.write(outputs, extension, folder).forEach(terminal().out()::println);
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
}
