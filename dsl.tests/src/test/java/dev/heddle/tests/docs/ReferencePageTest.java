package dev.heddle.tests.docs;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.evaluation.ParamBindings;
import dev.heddle.dsl.manual.CatalogIndex;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.metric.Metric;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.tests.support.Checkout;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import dev.heddle.workload.job.collective.StepCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps docs/reference/catalog.md equal to what the catalog says. */
class ReferencePageTest {

    private final StringBuilder page = new StringBuilder();

    @Test
    void thePageIsCurrent() throws IOException {
        page.append(
                "# Reference\n\nGenerated from the catalog; [development](../contributing/development.md) says how to refresh it.\n");
        page.append(
                "`heddle explain NAME` and the hovers of an editor say the same. Arguments may be given by position, in the order listed.\n");
        page.append("\n## Keywords\n\n| Form | Meaning |\n|---|---|\n");
        Stream.of(Keyword.values())
                .forEach(keyword -> row("`" + keyword.form() + "`", "`" + keyword + "`: " + keyword.summary()));
        page.append("\n## Properties\n");
        CatalogIndex.BLOCKS.forEach(block -> block(block.title(), block.onFlits()));
        page.append(
                "\n## Properties with InfiniBand\n\nA speed, width, length or capacity that is left out is that of the fabric.\n");
        CatalogIndex.BLOCKS.stream()
                .filter(block -> !block.onInfiniBand().equals(block.onFlits()))
                .forEach(block -> block(block.title(), block.onInfiniBand()));
        CatalogIndex.FAMILIES.forEach(this::family);
        page.append("\n## Metrics\n");
        CatalogIndex.METRICS.forEach(group -> metrics("Of " + group.owner(), group.metrics()));
        page.append("\n## Rules\n\n| Rule | Severity | Meaning |\n|---|---|---|\n");
        Stream.of(Rule.values()).forEach(rule -> row("`" + rule + "`", rule.severity(), rule.summary()));
        Checkout.assertStored(Checkout.ROOT.resolve("docs/reference/catalog.md"), page.toString());
    }

    @Test
    void everyEntrysExampleIsAccepted(@TempDir Path scratch) throws IOException {
        for (CatalogFamily<?> family : CatalogIndex.FAMILIES) {
            for (CatalogEntry<?> entry : family.entries()) {
                XtextResource resource = ModelLoader.load(
                        HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class),
                        Checkout.write(scratch.resolve("m.fabric"), "param x = " + entry.example()));
                Value example = new Evaluator(
                                new ParamBindings(Map.of(), Map.of()), new SourceMap<>(), new Diagnostics())
                        .valueOf(ImportedModels.of(resource).all(Param.class).get(0));
                TypeCheckContext reading = new TypeCheckContext(
                        ProblemSite.root(),
                        entry.name(),
                        List.of(BorrowingThreshold.ALL, StepCatalog.ALL).contains(family)
                                ? Dimension.TIME
                                : Dimension.CYCLES,
                        path -> scratch.resolve("m.fabric"));
                assertTrue(
                        ProblemSite.attempt(() -> family.decode(reading.conform(family, example)))
                                .isPresent(),
                        () -> entry.example() + reading.site().problems());
            }
        }
    }

    private void block(String name, Schema schema) {
        if (!schema.parameters().isEmpty()) {
            page.append("\n### ").append(name).append('\n');
            parameters(schema);
        }
    }

    private void family(CatalogFamily<?> family) {
        page.append("\n## Each ").append(family.noun()).append('\n');
        for (CatalogEntry<?> entry : family.entries()) {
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

            row(
                    "`" + parameter.name() + "`",
                    parameter.type().describe(),
                    Explanations.fallback(parameter),
                    parameter.summary());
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
