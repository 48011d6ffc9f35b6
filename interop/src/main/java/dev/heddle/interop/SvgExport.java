package dev.heddle.interop;

import dev.heddle.configuration.Configuration;
import dev.heddle.diagram.FabricDiagram;
import dev.heddle.diagram.FloorDiagram;
import dev.heddle.diagram.LinkColours;
import dev.heddle.diagram.Svg;
import dev.heddle.dsl.ModelInput;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.rule.ProblemSite;
import dev.heddle.run.ConfigurationRunner;
import java.util.stream.Collectors;

/** What {@code heddle export svg} draws. */
public final class SvgExport {
    /** What the links' colours show. */
    public enum Colour {
        RATE,
        LOAD,
        FAULT
    }

    private SvgExport() {}

    static String ofFabric(FabricPlan fabric) {
        return Svg.of(FabricDiagram.of(fabric.name(), fabric, LinkColours.byRate(fabric)));
    }

    /** A layout's floor, or the fabric of an experiment. For its load, the experiment is run with its first seed. */
    static String ofPoint(ModelInput model, Configuration point, Colour colour) {
        FabricPlan fabric = model.plan(NetworkSpec.of(point.settings()));
        String title = point.study()
                + point.params().stream().map(param -> ", " + param).collect(Collectors.joining());
        if (point.isLayout()) {
            return Svg.of(FloorDiagram.of(title, fabric.layout().orElseThrow()));
        }
        LinkColours colours = switch (colour) {
            case RATE -> LinkColours.byRate(fabric);
            case LOAD ->
                LinkColours.byLoad(
                        fabric.network(),
                        new ConfigurationRunner(
                                        model.planner(),
                                        true,
                                        Runtime.getRuntime().availableProcessors())
                                .run(point.runs().get(0), share -> {})
                                .utilisation());
            case FAULT ->
                LinkColours.byFault(((ExperimentPlan) model.planner().plan(point, ProblemSite.root()))
                        .controls()
                        .schedule()
                        .orElseThrow());
        };
        return Svg.of(FabricDiagram.of(title, fabric, colours));
    }
}
