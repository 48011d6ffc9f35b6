package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.inject.Injector;
import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.xtext.formatting2.FormatterRequest;
import org.eclipse.xtext.formatting2.IFormatter2;
import org.eclipse.xtext.formatting2.regionaccess.ITextRegionAccess;
import org.eclipse.xtext.formatting2.regionaccess.TextRegionAccessBuilder;
import org.eclipse.xtext.generator.GeneratorContext;
import org.eclipse.xtext.generator.GeneratorDelegate;
import org.eclipse.xtext.generator.InMemoryFileSystemAccess;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.eclipse.xtext.util.TextRegion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Xtext's own clients, such as its builders, reach the generator and the formatter that the commands use. */
class XtextSeamsTest {
    private static final Injector INJECTOR = HeddleStandaloneSetup.injector();

    @TempDir
    private Path scratch;

    private XtextResource load(String text) throws IOException {
        return ModelLoader.load(
                INJECTOR.getInstance(XtextResourceSet.class), Checkout.write(scratch.resolve("my.fabric"), text));
    }

    private Map<String, String> generate(String text) throws IOException {
        InMemoryFileSystemAccess files = new InMemoryFileSystemAccess();
        INJECTOR.getInstance(GeneratorDelegate.class).generate(load(text), files, new GeneratorContext());
        return files.getTextFiles().entrySet().stream()
                .collect(Collectors.toMap(
                        file -> file.getKey().replace("DEFAULT_OUTPUT", ""),
                        file -> file.getValue().toString()));
    }

    private String format(String text, TextRegion... parts) throws IOException {
        ITextRegionAccess regions = INJECTOR.getInstance(TextRegionAccessBuilder.class)
                .forNodeModel(load(text))
                .create();
        return regions.getRewriter()
                .renderToString(INJECTOR.getInstance(IFormatter2.class)
                        .format(new FormatterRequest()
                                .setTextRegionAccess(regions)
                                .setRegions(List.of(parts))));
    }

    @Test
    void aBuilderGetsWhatGenerateWritesSearchesIncluded() throws IOException {
        Map<String, String> built = generate("""
        fabric F { topology = symmetric(switches = 16, degree = 4, groups = 4, iterations = 500) }
        experiment E on F { traffic T { load = 0.1 }  repeat = 2 }
        """);
        Cli.run("generate", scratch.resolve("my.fabric"), "--out", scratch).succeeded();
        assertEquals(
                Map.of(
                        "my/E-001.json",
                        Files.readString(scratch.resolve("E-001.json")),
                        "my/E-002.json",
                        Files.readString(scratch.resolve("E-002.json"))),
                built);
        assertTrue(built.get("my/E-001.json").contains("orbits"));
    }

    @Test
    void aBuilderIsToldWhyAModelGivesNothing() {
        assertTrue(assertThrows(IllegalArgumentException.class, () -> generate("fabric F { topology = tours(4) }"))
                .getMessage()
                .contains("did you mean `torus`?"));
    }

    @Test
    void theFormatterRestoresEveryExample() throws IOException {
        for (Path example : Checkout.examples()) {
            String clean = Files.readString(example);
            assertEquals(
                    clean, format("\n" + clean.replaceAll("(?m)^ +", "").replaceAll("(?m)$", " ")), example.toString());
        }
    }

    @Test
    void theFormatterKeepsToARegionAndLeavesBrokenText() throws IOException {
        assertEquals("param a = 1\nparam b=2", format("param a=1\nparam b=2", new TextRegion(0, 9)));
        assertEquals("param a=(", format("param a=("));
    }
}
