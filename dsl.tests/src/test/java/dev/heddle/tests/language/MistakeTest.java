package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.rule.Rule;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** One model and one expected transcript per mistake. A last line {@code // mend: old => new} says how to put it right. */
class MistakeTest {
    private static final Path FOLDER = Checkout.RESOURCES.resolve("mistakes");

    @TestFactory
    Stream<DynamicTest> eachMistakeGetsItsTranscript() {
        return Checkout.list(FOLDER, ".fabric").stream()
                .map(model -> DynamicTest.dynamicTest(model.getFileName().toString(), () -> {
                    Cli check = Cli.run("check", "--fail-on", "warning", model);
                    Checkout.assertStored(
                            Path.of(model.toString().replace(".fabric", ".txt")),
                            (check.out() + check.err()).replace(FOLDER + File.separator, ""));
                    assertEquals(1, check.status());
                }));
    }

    /** Rules about other inputs than models, or that need a flag. Other tests cover them. */
    private static final Set<Rule> NOT_OF_MODELS = EnumSet.of(
            Rule.FORMAT_VERSION,
            Rule.OBSOLETE_SETTING,
            Rule.UNSUPPORTED_SETTING,
            Rule.IMPORT_CAVEAT,
            Rule.BAD_GRAPH,
            Rule.BAD_MEASUREMENT,
            Rule.ONE_SIDED_LINK,
            Rule.QOS_OFF,
            Rule.MISREAD_OPTION,
            Rule.UNKNOWN_OPTION,
            Rule.VENDOR_OPTIONS,
            Rule.BAD_POLICY_FILE,
            Rule.BAD_SLURM_TOPOLOGY,
            Rule.UNREAD_FILE,
            Rule.OVERRIDDEN_OPTION,
            Rule.DEFAULT_TABLE,
            Rule.LANE_COUNT,
            Rule.ENGINE_FALLBACK,
            Rule.ENGINE_TAKES_LEVELS,
            Rule.UNSAFE_TIMER,
            Rule.CANNOT_EXPORT,
            Rule.NOT_EXPORTED,
            Rule.BAD_DUMP,
            Rule.FORWARDING_LOOP,
            Rule.UNBALANCED_ROUTES,
            Rule.SEARCH_FAILED,
            Rule.SINGLE_POINT_OF_FAILURE);

    @Test
    void everyRuleHasAFailingAndAPassingModel(@TempDir Path scratch) throws IOException {
        Checkout.write(scratch.resolve("packets.csv"), Files.readString(FOLDER.resolve("packets.csv")));
        Set<String> uncovered = new TreeSet<>(EnumSet.complementOf(EnumSet.copyOf(NOT_OF_MODELS)).stream()
                .map(Rule::toString)
                .toList());
        for (Path model : Checkout.list(FOLDER, ".fabric")) {
            String[] parts = Files.readString(model).split("// mend: | => ");
            if (parts.length == 3) {
                uncovered.removeAll(
                        Cli.run("check", "--format", "json", model).json().findValuesAsText("rule"));
                Cli mended = Cli.run(
                        "check",
                        "--fail-on",
                        "warning",
                        Checkout.write(
                                scratch.resolve(model.getFileName()), parts[0].replace(parts[1], parts[2].strip())));
                assertEquals(0, mended.status(), mended.out());
            }
        }
        assertEquals(Set.of(), uncovered);
    }

    @TestFactory
    Stream<DynamicTest> xtextsOwnClientsAreToldWhatCheckSays() {
        return Checkout.list(FOLDER, ".fabric").stream()
                .map(model -> DynamicTest.dynamicTest(model.getFileName().toString(), () -> {
                    XtextResource resource = ModelLoader.load(
                            HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), model);
                    List<String> issues = resource
                            .getResourceServiceProvider()
                            .getResourceValidator()
                            .validate(resource, CheckMode.ALL, CancelIndicator.NullImpl)
                            .stream()
                            .map(issue -> issue.getCode() + issue.getLineNumber() + ":" + issue.getColumn()
                                    + issue.getMessage())
                            .toList();
                    assertEquals(
                            Cli.run("check", "--format", "json", model)
                                    .json()
                                    .get("diagnostics")
                                    .valueStream()
                                    .map(found ->
                                            found.get("rule").asText() + found.get("line") + ":" + found.get("column")
                                                    + found.get("message").asText())
                                    .toList(),
                            issues);
                }));
    }
}
