package dev.heddle.tests;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Family;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Reading;
import dev.heddle.catalog.Schema;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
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
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.Metric;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.Routings;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Topologies;
import dev.heddle.topology.Wiring;
import dev.heddle.traffic.ArrivalProcesses;
import dev.heddle.traffic.Patterns;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.TraceWorkload;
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
    private static final List<Family<?>> FAMILIES =
            List.of(Topologies.ALL, Routings.ALL, Allocators.ALL, Patterns.ALL, ArrivalProcesses.ALL);

    private final StringBuilder page = new StringBuilder();

    @Test
    void thePageIsCurrent() throws IOException {
        page.append(
                "# Reference\n\nGenerated from the catalog; [development](development.md) says how to refresh it.\n");
        page.append("Arguments may be given by position, in the order listed.\n\n## Properties\n");
        block("fabric", FabricSchema.PROPERTIES);
        block("switches", SwitchDesign.SCHEMA);
        block("links", FabricSchema.LINK_DEFAULTS);
        block("switch, host", Wiring.NODE_SETTINGS);
        block("link", Wiring.LINK_SETTINGS);
        block("experiment", ExperimentSchema.PROPERTIES);
        block("traffic", SyntheticWorkload.SCHEMA.plus(TraceWorkload.TRACE.withoutDefault()));
        FAMILIES.forEach(this::family);
        page.append("\n## Metrics\n");
        metrics("Of an experiment, and of each traffic as `Name.latency.mean`", TrafficMetrics.ALL);
        metrics("Of an experiment only", List.of(ExperimentPlan.DURATION));
        metrics("Of a fabric, in `describe`", FabricMetrics.ALL);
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
                Reading reading = new Reading(Site.root(), entry.name(), Dimension.CYCLES, path -> scratch);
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
