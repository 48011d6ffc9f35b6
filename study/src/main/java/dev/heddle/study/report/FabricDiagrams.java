package dev.heddle.study.report;

import dev.heddle.configuration.Configuration;
import dev.heddle.diagram.FabricDiagram;
import dev.heddle.diagram.FloorDiagram;
import dev.heddle.diagram.LinkColours;
import dev.heddle.diagram.Svg;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.run.PointSummary;
import dev.heddle.run.RunResult;
import dev.heddle.study.StudyResults;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The drawings of a study, for which its fabric is laid again from the stored configurations. */
final class FabricDiagrams {
    private FabricDiagrams() {}

    static List<Chart> of(StudyResults study, List<Path> configurations, Planner planner) {
        List<Chart.View> loads = new ArrayList<>();
        List<Chart.View> floors = new ArrayList<>();
        Set<NetworkSpec> drawn = new HashSet<>();
        String gaps = "";
        for (PointSummary point : Chart.sample(study)) {
            RunResult run = study.firstRun(point);
            Optional<NetworkSpec> spec =
                    configuration(configurations.get(point.firstRun()), run).flatMap(NetworkSpec::of);
            Optional<FabricPlan> fabric =
                    spec.flatMap(found -> ProblemSite.attempt(() -> planner.fabric(found, ProblemSite.root())));
            if (fabric.isEmpty()) {
                gaps = " Points whose configuration is missing, changed or in need of an extension are not drawn.";
                continue;
            }
            if (!run.utilisation().isEmpty()) {
                loads.add(new Drawing(
                        study.label(point),
                        Svg.of(FabricDiagram.of(
                                title(study, point),
                                fabric.get(),
                                LinkColours.byLoad(fabric.get().network(), run.utilisation())))));
            }
            if (drawn.add(spec.orElseThrow())) {
                fabric.get()
                        .layout()
                        .ifPresent(layout -> floors.add(new Drawing(
                                study.isLayout() ? study.label(point) : "",
                                Svg.of(FloorDiagram.of(title(study, point), layout)))));
            }
        }
        String note = Chart.sampleNote(study) + gaps;
        return List.of(
                new Chart(
                        "Topology and link load",
                        "A line shows the busiest link between its ends, in either direction, and an outline the busiest within its box. Click a box to see its lines alone."
                                + note,
                        loads),
                new Chart("Floor plan", "Click a rack to see its cables alone." + note, floors));
    }

    private static String title(StudyResults study, PointSummary point) {
        return study.name() + study.place(point);
    }

    /** The one that a run was made from, if it is still on file. */
    static Optional<Configuration> configuration(Path file, RunResult run) {
        try {
            String json = TextFiles.read(file, TextFiles.MAX_BYTES);
            return ProblemSite.attempt(() -> Configuration.parse(json, file.resolveSibling(""), ProblemSite.root()))
                    .filter(configuration -> configuration.hash().equals(run.hash()));
        } catch (IOException missing) {
            return Optional.empty();
        }
    }
}
