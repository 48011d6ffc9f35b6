package dev.heddle.tests;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.capacity.LevelFigures;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Family;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Reading;
import dev.heddle.catalog.Schema;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Bindings;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.scoping.Imports;
import dev.heddle.dsl.syntax.ModelFiles;
import dev.heddle.engine.flit.Allocators;
import dev.heddle.engine.flit.SwitchDesign;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.fault.FaultReport;
import dev.heddle.fault.FaultSchema;
import dev.heddle.infiniband.Hardware;
import dev.heddle.infiniband.Standard;
import dev.heddle.layout.LayoutMetrics;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.Placement;
import dev.heddle.layout.Prices;
import dev.heddle.metric.Clock;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.Fairness;
import dev.heddle.metric.Metric;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.qos.QosSchema;
import dev.heddle.qos.Threshold;
import dev.heddle.queue.QueueStudy;
import dev.heddle.routing.Routings;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.throttle.Throttles;
import dev.heddle.topology.Topologies;
import dev.heddle.topology.Wiring;
import dev.heddle.traffic.ArrivalProcesses;
import dev.heddle.traffic.Patterns;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps docs/reference.md equal to what the catalog says. */
class ReferencePageTest {
    private static final List<Family<?>> FAMILIES = List.of(
            Standard.ALL,
            Topologies.ALL,
            Routings.ALL,
            Allocators.ALL,
            Patterns.ALL,
            ArrivalProcesses.ALL,
            Threshold.ALL,
            Throttles.ALL,
            Placement.ALL,
            Prices.ALL);

    private final StringBuilder page = new StringBuilder();

    @Test
    void thePageIsCurrent() throws IOException {
        page.append(
                "# Reference\n\nGenerated from the catalog; [development](development.md) says how to refresh it.\n");
        page.append("Arguments may be given by position, in the order listed.\n\n## Properties\n");
        block("fabric", FabricSchema.FLIT_PROPERTIES);
        block("switches", SwitchDesign.SCHEMA);
        block("links", FabricSchema.LINK_DEFAULTS);
        block("switch, host", Wiring.NODE_SETTINGS);
        block("link", Wiring.LINK_SETTINGS);
        block("experiment", ExperimentSchema.PROPERTIES);
        block("traffic", ExperimentSchema.FLIT_TRAFFIC);
        block("faults", FaultSchema.PROPERTIES);
        block("random", FaultSchema.RANDOM_PROPERTIES);
        block("layout", LayoutSchema.properties(Dimension.CYCLES));
        block("rack", LayoutSchema.OF_RACK);
        block("cables", LayoutSchema.OF_CABLES);
        block("switches, in a layout", LayoutSchema.OF_SWITCHES);
        block("hosts, in a layout", LayoutSchema.OF_HOSTS);
        block("queue", StudySchema.QUEUE_PROPERTIES);
        page.append(
                "\n## Properties with InfiniBand\n\nA speed, width, length or capacity that is left out is that of the fabric.\n");
        block("fabric", FabricSchema.INFINIBAND_PROPERTIES);
        block("switches", Hardware.SWITCHES);
        block("hosts", Hardware.HOSTS);
        block("links", Hardware.LINKS);
        block("switch", Hardware.SWITCH);
        block("host", Hardware.HOST);
        block("link", Hardware.LINK);
        block("traffic", ExperimentSchema.INFINIBAND_TRAFFIC);
        block("qos", QosSchema.PROPERTIES);
        block("lane", QosSchema.LANE_PROPERTIES);
        block("level", QosSchema.LEVEL_PROPERTIES);
        block("arbitration", QosSchema.ARBITRATION_PROPERTIES);
        FAMILIES.forEach(this::family);
        page.append("\n## Metrics\n");
        metrics(
                "Of an experiment, and of each traffic, level and lane: `Name.latency.mean`, `level.Name...`, `lane.Name...`",
                Stream.concat(TrafficMetrics.of(Clock.PICOSECONDS).stream(), Fairness.ALL.stream())
                        .toList());
        metrics("Of an experiment only", List.of(ExperimentMetrics.DURATION, ExperimentMetrics.THROTTLED));
        metrics("Of an experiment with `faults`", FaultReport.METRICS);
        metrics("Of an InfiniBand experiment", LaneMetrics.OF_FABRIC);
        metrics("Of each traffic of an InfiniBand experiment", List.of(ExperimentMetrics.ADMITTED));
        metrics("Of each lane, as `lane.Name.borrows`", LaneMetrics.OF_LANE);
        metrics("Of a queue", QueueStudy.METRICS);
        metrics("Of a fabric in `describe`, and of a layout", FabricMetrics.ALL);
        metrics("Of a layout", LayoutMetrics.ALL);
        metrics("Of each level in `describe`, as `level.Name.share`", LevelFigures.ALL);
        page.append("\n## Rules\n\n| Rule | Severity | Meaning |\n|---|---|---|\n");
        Stream.of(Rule.values()).forEach(rule -> row("`" + rule + "`", rule.severity(), rule.summary()));
        Checkout.assertStored(Checkout.ROOT.resolve("docs/reference.md"), page.toString());
    }

    @Test
    void everyEntrysExampleIsAccepted(@TempDir Path scratch) throws IOException {
        for (Family<?> family : FAMILIES) {
            for (Entry<?> entry : family.entries()) {
                XtextResource resource = ModelFiles.load(
                        HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class),
                        Checkout.write(scratch.resolve("m.fabric"), "param x = " + entry.example()));
                Value example = new Evaluator(new Bindings(Map.of(), Map.of()), new SourceMap<>(), new Diagnostics())
                        .valueOf(Imports.of(resource).all(Param.class).get(0));
                Reading reading = new Reading(
                        Site.root(),
                        entry.name(),
                        family.equals(Threshold.ALL) ? Dimension.TIME : Dimension.CYCLES,
                        path -> scratch);
                assertTrue(
                        Site.attempt(() -> family.decode(reading.conform(family, example)))
                                .isPresent(),
                        () -> entry.example() + reading.site().problems());
            }
        }
    }

    private void block(String name, Schema schema) {
        page.append("\n### ").append(name).append('\n');
        parameters(schema);
    }

    private void family(Family<?> family) {
        page.append("\n## Each ").append(family.noun()).append('\n');
        for (Entry<?> entry : family.entries()) {
            page.append("\n### `")
                    .append(entry.example())
                    .append("`\n\n")
                    .append(entry.summary().replace("*", "\\*"))
                    .append('\n');
            parameters(entry.arguments());
        }
    }

    private void parameters(Schema schema) {
        if (!schema.parameters().isEmpty()) {
            page.append("\n| Name | Takes | Default | Meaning |\n|---|---|---|---|\n");
        }
        for (Parameter<?> parameter : schema.parameters()) {
            String fallback = parameter
                    .fallback()
                    .filter(value -> !(value instanceof Value.Block))
                    .map(value -> "`" + value + "`")
                    .orElse(parameter.required() ? "required" : "");
            row("`" + parameter.name() + "`", parameter.type().describe(), fallback, parameter.summary());
        }
    }

    private void metrics(String heading, List<Metric> metrics) {
        page.append("\n### ").append(heading).append("\n\n| Metric | Meaning |\n|---|---|\n");
        metrics.forEach(metric -> row("`" + metric.name() + "`", metric.summary()));
    }

    private void row(Object... cells) {
        page.append(Stream.of(cells).map(Object::toString).collect(joining(" | ", "| ", " |\n")));
    }
}
