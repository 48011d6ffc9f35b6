package dev.heddle.cli.report;

import dev.heddle.cli.study.Sweep;
import dev.heddle.configuration.Configuration;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Site;
import dev.heddle.run.Point;
import dev.heddle.run.Result;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The drawings of a study, for which its fabric is laid again from the stored configurations. */
final class FabricCharts {
    private FabricCharts() {}

    static List<Chart> of(Sweep study, List<Path> configurations, Planner planner) {
        List<Chart.View> loads = new ArrayList<>();
        List<Chart.View> floors = new ArrayList<>();
        Set<Installation> drawn = new HashSet<>();
        String gaps = "";
        for (Point point : Chart.sample(study)) {
            Result run = study.firstRun(point);
            Optional<Installation> installation = installation(configurations.get(point.firstRun()), run);
            Optional<FabricPlan> fabric =
                    installation.flatMap(found -> Site.attempt(() -> planner.fabric(found, Site.root())));
            if (fabric.isEmpty()) {
                gaps = " Points whose configuration is missing, changed or in need of an extension are not drawn.";
                continue;
            }
            if (!run.utilisation().isEmpty()) {
                loads.add(LoadMap.of(study.label(point), fabric.get(), run.utilisation()));
            }
            if (drawn.add(installation.orElseThrow())) {
                fabric.get()
                        .layout()
                        .ifPresent(
                                layout -> floors.add(FloorPlan.of(study.isLayout() ? study.label(point) : "", layout)));
            }
        }
        String note = Chart.sampleNote(study) + gaps;
        return List.of(
                new Chart(
                        "Topology and link load",
                        "A line shows the busiest link between its ends, in either direction. A node shows the busiest link to its hosts or within it."
                                + note,
                        loads),
                new Chart(
                        "Floor plan",
                        "Click a rack to see its cables alone. At most the " + FloorPlan.MOST_BUNDLES
                                + " thickest bundles are drawn." + note,
                        floors));
    }

    private static Optional<Installation> installation(Path file, Result run) {
        try {
            String json = TextFiles.read(file, TextFiles.MAX_BYTES);
            return Site.attempt(() -> Configuration.parse(json, file.resolveSibling(""), Site.root()))
                    .filter(configuration -> configuration.hash().equals(run.hash()))
                    .flatMap(Installation::of);
        } catch (IOException missing) {
            return Optional.empty();
        }
    }
}
