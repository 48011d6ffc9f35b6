package dev.heddle.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.syntax.ModelFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.util.CancelIndicator;
import org.eclipse.xtext.validation.CheckMode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** One model and one expected transcript per mistake. */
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

    @TestFactory
    Stream<DynamicTest> editorsAreToldWhatCheckSays() {
        return Checkout.list(FOLDER, ".fabric").stream()
                .map(model -> DynamicTest.dynamicTest(model.getFileName().toString(), () -> {
                    XtextResource resource = ModelFiles.load(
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
