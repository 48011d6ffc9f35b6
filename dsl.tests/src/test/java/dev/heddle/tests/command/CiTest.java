package dev.heddle.tests.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.rule.Rule;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** What a build needs: formats that services read, and suppression. */
class CiTest {
    private static final String LOOPED = "fabric %s {\n  standard = infiniband\n  switch s\n  link s -- s\n  %s\n}\n";
    private static final String SUPPRESS = "suppress \"self-link\" because \"a loopback test\"";

    @TempDir
    private Path scratch;

    @Test
    void sarifNamesRuleFileAndRange() {
        Path model = Checkout.write(scratch.resolve("a b/100%.fabric"), LOOPED.formatted("F", ""));
        JsonNode log =
                Cli.run("check", "--format", "sarif", scratch).succeeded().json();
        JsonNode result = log.at("/runs/0/results/0");
        assertEquals(
                "2.1.0 self-link warning",
                log.get("version").asText() + " "
                        + log.at("/runs/0/tool/driver/rules/" + result.get("ruleIndex") + "/id")
                                .asText() + " " + result.get("level").asText());
        JsonNode location = result.at("/locations/0/physicalLocation");
        assertEquals(
                model, Path.of(URI.create(location.at("/artifactLocation/uri").asText())));
        assertEquals(
                "{\"startLine\":4,\"startColumn\":3,\"endLine\":4,\"endColumn\":14}",
                location.get("region").toString());
    }

    @Test
    void sarifHasHelpAndFingerprintsThatSurviveAMove() {
        Function<String, JsonNode> log =
                text -> Cli.run("check", "--format", "sarif", Checkout.write(scratch.resolve("opensm.conf"), text))
                        .json();
        JsonNode before = log.apply("lmc x\nlmc x\n");
        JsonNode rule = before.at("/runs/0/tool/driver/rules/0");
        assertEquals(
                Rule.MISREAD_OPTION.summary(), rule.at("/fullDescription/text").asText());
        assertTrue(rule.at("/help/text").asText().endsWith("`heddle explain misread-option`."));
        List<String> prints = before.findValuesAsText("primaryLocationLineHash");
        assertEquals(2, Set.copyOf(prints).size());
        assertEquals(prints, log.apply("# moved\n  lmc x\n\nlmc x\n").findValuesAsText("primaryLocationLineHash"));
    }

    @Test
    void aUsersTextCannotBeginAWorkflowCommand() {
        Path model =
                Checkout.write(scratch.resolve("a,b::c.fabric"), "suppress \"x\\n::add-mask::100%\" because \"y\"");
        List<String> lines =
                Cli.run("check", "--format", "github", model).out().lines().toList();
        assertEquals(2, lines.size());
        assertTrue(
                lines.get(0)
                        .contains(
                                "a%2Cb%3A%3Ac.fabric,line=1,col=10,endColumn=31,title=bad-suppression::there is no warning `x%0A::add-mask::100%25`"),
                lines.get(0));
    }

    @Test
    void aSuppressionReachesItsDeclarationOrItsFileAndImports() {
        Path two = Checkout.write(
                scratch.resolve("two.fabric"), LOOPED.formatted("A", SUPPRESS) + LOOPED.formatted("B", ""));
        assertEquals(
                List.of("10"), Cli.run("check", "--format", "json", two).json().findValuesAsText("line"));
        assertEquals(
                List.of(),
                Cli.rules(Checkout.write(scratch.resolve("top.fabric"), "import \"two.fabric\"\n" + SUPPRESS)));
        Checkout.write(scratch.resolve("quiet.fabric"), SUPPRESS);
        assertEquals(
                List.of("self-link"),
                Cli.rules(Checkout.write(
                        scratch.resolve("loud.fabric"), "import \"quiet.fabric\"\n" + LOOPED.formatted("C", ""))));
    }

    @Test
    void aRulesErrorsOutliveItsSuppression() {
        Cli.run("check", Checkout.write(scratch.resolve("m.fabric"), """
                suppress "credit-loop" because "it is rare"
                fabric F { standard = infiniband topology = torus(5) routing = shortest_path }
                experiment E on F { traffic T { load = 0.1 } }""")).failedWith(1, "error[credit-loop]");
    }

    @Test
    void junitHasACaseForEachExpectationOfEachRun() throws Exception {
        Cli run = Cli.run("run", "--format", "junit", Checkout.write(scratch.resolve("m.fabric"), """
                param offered = 0.1
                fabric F { topology = mesh(2) }
                experiment E on F { traffic T { load = offered } sweep offered = [0.1, 0.3] expect accepted < 0.2 expect hops.mean > 1 }
                experiment Plain on F { traffic T { load = 0.1 } }"""));
        assertEquals(1, run.status());
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(run.out())));
        assertEquals(
                "5 4 1 expect accepted < 0.2 [offered = 0.3, seed = 1]",
                XPathFactory.newDefaultInstance()
                        .newXPath()
                        .evaluate(
                                "concat(count(//testcase), ' ', //testsuite/@tests, ' ', //testsuite/@failures, ' ', //testcase[failure]/@name)",
                                xml));
    }
}
