package dev.heddle.interop;

import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.generator.OutputNames;
import dev.heddle.interop.common.FabricExport;
import dev.heddle.layout.RackLayout;
import dev.heddle.plan.ExportTarget;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Rule;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/** What {@code heddle export} was asked for: which networks of a model, and into which folder. */
public record ExportRequest(
        ModelSource source, Optional<String> study, boolean withHosts, Optional<SvgExport.Colour> colour, Path folder) {
    /** In the first line of the files that operators also write by hand. */
    private static final String SIGNATURE = ", written by Heddle";

    /** Any fabric has a graph, which no warning about its routing or its levels changes. */
    private static final ExportTarget GRAPHS = new ExportTarget() {
        @Override
        public boolean isConcernedBy(Rule warning) {
            return warning == Rule.PARTITION || warning == Rule.LENGTH_REPLACED;
        }
    };

    /** Opens the model. The planner brings the rules of the program that it is exported to. */
    @FunctionalInterface
    public interface ModelSource {
        ModelInput open(Planner planner) throws IOException;
    }

    /** The file has the name that its program expects, so several fabrics get a folder each. */
    List<Path> writeEachFabric(FabricExport export) throws IOException {
        if (withHosts || study.isPresent()) {
            throw new UsageException(
                    "--hosts and --study are for edges, dot, cables and bill; svg takes --study",
                    "choose params with --set");
        }
        ModelInput model = source.open(new Planner(Set.of(), export));
        List<NetworkSpec> all = export.checksStudies() ? model.fabricsWithStudiesChecked() : model.fabrics();
        List<FabricPlan> fabrics =
                all.stream().map(model::plan).filter(export::takes).toList();
        if (fabrics.isEmpty()) {
            throw new UsageException(
                    model.file() + " holds no fabric to export", all.isEmpty() ? "" : FabricSchema.NEEDS_STANDARD);
        }
        Map<Path, String> files = new LinkedHashMap<>();
        for (FabricPlan fabric : fabrics) {
            Path own = TextFiles.folder(fabrics.size() == 1 ? folder : folder.resolve(fabric.name()));
            files.put(own.resolve(export.fileName()), export.text(fabric));
            export.companions(fabric).forEach((name, text) -> files.put(own.resolve(name), text));
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            if (file.getValue().contains(SIGNATURE)
                    && Files.isRegularFile(file.getKey())
                    && !TextFiles.read(file.getKey(), TextFiles.MAX_BYTES).contains(SIGNATURE)) {
                throw new UsageException(
                        "Heddle did not write " + file.getKey() + ", and does not replace it",
                        "move it away, or export to another folder");
            }
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            TextFiles.replace(file.getKey(), file.getValue());
        }
        return List.copyOf(files.keySet());
    }

    /** A file for each fabric or, if a study is named, for each of its points. */
    List<Path> writeEachGraph(Function<FabricPlan, String> form, String extension) throws IOException {
        ModelInput model = source.open(new Planner(Set.of(), GRAPHS));
        if (study.isPresent()) {
            return writePoints(
                    model,
                    model.points(study, point -> point.settings().has(Configuration.FABRIC), "study on a fabric", ""),
                    form,
                    extension);
        }
        List<NetworkSpec> fabrics = model.fabrics();
        if (fabrics.isEmpty()) {
            throw new UsageException(model.file() + " holds no fabric", "");
        }
        return write(model, fabrics.stream().map(NetworkSpec::name).toList(), fabrics, form, extension);
    }

    /** A file for each fabric, unless a study is named or the colours need one. Then there is one for each sweep point. */
    List<Path> writeDiagrams() throws IOException {
        SvgExport.Colour shown = colour.orElse(SvgExport.Colour.RATE);
        if (withHosts) {
            throw new UsageException("--hosts is not for svg", "a drawing shows the hosts where it has room for them");
        }
        if (study.isEmpty() && shown == SvgExport.Colour.RATE) {
            return writeEachGraph(SvgExport::ofFabric, "svg");
        }
        ModelInput model = source.open(new Planner(Set.of(), GRAPHS));
        List<Configuration> points = switch (shown) {
            case RATE ->
                model.points(study, point -> point.settings().has(Configuration.FABRIC), "study on a fabric", "");
            case LOAD ->
                model.points(
                        study,
                        point -> point.settings().has(Configuration.EXPERIMENT),
                        "experiment",
                        "a link's load comes from a run");
            case FAULT ->
                model.points(study, point -> point.settings().has(Configuration.FAULTS), "experiment with faults", "");
        };
        return write(
                points.stream().map(Configuration::study).toList(),
                i -> SvgExport.ofPoint(model, points.get(i), shown),
                "svg");
    }

    /** An experiment that names a layout counts only if it was asked for itself. A lone file gets the name, if one is given. */
    List<Path> writeEachLayout(Function<RackLayout, String> form, Optional<String> loneName) throws IOException {
        ModelInput model = source.open(new Planner(Set.of(), GRAPHS));
        boolean chosen = study.isPresent() || ModelInput.isConfiguration(model.file());
        List<Configuration> points = model.points(
                study,
                point -> point.isLayout() || (chosen && point.settings().has(Configuration.LAYOUT)),
                "layout",
                "add `layout Hall on Fabric { ... }`");
        Function<FabricPlan, String> text = fabric -> form.apply(fabric.layout().orElseThrow());
        if (loneName.isPresent() && points.size() == 1) {
            Path file = TextFiles.folder(folder).resolve(loneName.get());
            TextFiles.replace(
                    file, text.apply(model.plan(NetworkSpec.of(points.get(0).settings()))));
            return List.of(file);
        }
        return writePoints(model, points, text, loneName.orElse("csv"));
    }

    private List<Path> writePoints(
            ModelInput model, List<Configuration> points, Function<FabricPlan, String> form, String extension)
            throws IOException {
        return write(
                model,
                points.stream().map(Configuration::study).toList(),
                points.stream().map(point -> NetworkSpec.of(point.settings())).toList(),
                form,
                extension);
    }

    private List<Path> write(
            ModelInput model,
            List<String> stems,
            List<NetworkSpec> networks,
            Function<FabricPlan, String> form,
            String extension)
            throws IOException {
        return write(stems, i -> form.apply(model.plan(networks.get(i))), extension);
    }

    private List<Path> write(List<String> stems, IntFunction<String> text, String extension) throws IOException {
        List<String> names = OutputNames.names(stems, extension, true);
        OutputNames.prepareFolder(folder, stems, names);
        for (int i = 0; i < names.size(); i++) {
            TextFiles.replace(folder.resolve(names.get(i)), text.apply(i));
        }
        return names.stream().map(folder::resolve).toList();
    }
}
