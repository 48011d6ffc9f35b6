package dev.heddle.tests.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.dsl.manual.CatalogIndex;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.LspClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompletionTest extends EditorTest {
    private static final String CONTEXT = """
            param n = 4
            param wait = 3 us
            param shape = mesh(2, 2)
            qos Q { lane A = 0  lane B = 1  level Fast = 0 on A  arbitration = auto }
            fabric F { topology = torus(4) }
            fabric I { standard = infiniband(EDR)  switch s  host h[2]  for i in 0..1 { link h[i] -- s }  qos = Q }
            faults X on I {}
            layout L on F { racks = 2 }
            """;

    private List<String> labels(String marked) {
        return open(marked).completion().stream().map(CompletionItem::getLabel).toList();
    }

    /** Before the context and unfinished, as while typing, so the rest of the text does not parse. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            |                                                        # import param fabric qos policy parts faults experiment layout queue suppress
            experiment E |                                           # on
            experiment E on |                                        # F I
            experiment E on F { sweep | }                            # n wait shape
            experiment E on I { faults = | }                         # X none
            experiment E on I { layout = | }                         # none
            experiment E on I { interval = | }                       # wait
            experiment E on F { interval = 5| }                      # cycles
            experiment E on I { interval = 5 | }                     # ns us ms s
            experiment E on I { traffic T { level = | } }            # Fast
            experiment E on I { traffic T { from = | } }             # h n
            experiment E on I { traffic T { pattern = hotspot(targets = |) } } # h n
            fabric G { topology = leaf_spine(8, 4) } faults Y on G { at 1 cycle fail switch | } # leaf spine core
            fabric G { topology = leaf_spine(8, 4) } experiment E on G { traffic T { from = | } } # node n
            fabric G { switch s[n mod |] }                           # n wait
            policy P { | }                                           # default_level partition application suppress
            policy P { application A { level = | } } fabric G { qos = Q  policy = P } # Fast n
            policy P { application A {} } fabric G { standard = infiniband  policy = P } experiment E on G { traffic T { application = | } } # A
            experiment E on I { expect latency.p99 < 20 | }          # ps ns us ms s
            experiment E on F { throttle = c  sweep c = [none, |] }  # none probabilistic fault_following self_tuning congestion_control
            experiment E on F { traffic T { trace = "t.csv" | } }    # channels priority
            fabric G { switches { buffer = 8 f| } }                  # flits
            fabric G { switches { speculative = | } }                # true false
            fabric G { switches { channels = 2 * | } }               # n wait
            fabric G { topology = slim_fly(5, |) }                   # hosts n
            fabric G { topology = slim_fly(hosts = 2, |) }           # q
            fabric G { topology = shape  routing = auto  links {} | } # standard energy switches hosts suppress
            fabric G { switch a  for i in 0..1, j in 0..1 { link a[| } } # n wait shape i j
            fabric G { switch a  host b  link a -- | }               # a b
            qos R { lane C = 0  level D = 0 on | }                   # C
            qos R { lane C = 0  arbitration { low = [|] } }          # C
            qos R { threshold on C = | }                             # none static dynamic hysteresis
            faults Y on I { at 1 us | }                              # fail repair degrade
            faults Y on I { at 1 us fail | }                         # link switch host rack
            faults Y on I { at 1 us fail host | }                    # h
            faults Y on I { random | }                               # links switches hosts
            layout M on F { rack { power = 20 | } }                  # mW W kW
            // fab|                                                  #
            """)
    void exactlyWhatFitsIsOffered(String typed, String expected) {
        assertEquals(Objects.toString(expected, ""), String.join(" ", labels(typed + "\n" + CONTEXT)));
    }

    /** What is offered in a block is no unknown property there, and every other property of the catalog is. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "fabric G { %s }",
                "fabric G { %s switches { | } }",
                "fabric G { %s links { | } }",
                "fabric G { %s switch a { | } }",
                "fabric G { %s host a { | } }",
                "fabric G { %s switch a  link a -- a { | } }",
                "qos R { | }",
                "qos R { lane C = 0 { | } }",
                "qos R { lane C = 0  level D = 0 on C { | } }",
                "qos R { arbitration { | } }",
                "faults Y on %S { | }",
                "faults Y on %S { random links { | } }",
                "experiment E on %S { | }",
                "experiment E on %S { traffic T { | } }",
                "experiment E on %S { job J { | } }",
                "layout M on %S { | }",
                "layout M on %S { rack { | } }",
                "layout M on %S { cables { | } }",
                "layout M on %S { switches { | } }",
                "layout M on %S { hosts { | } }",
                "queue U { | }"
            })
    void theOfferedPropertiesAreThoseThatCheckKnows(String template) {
        Set<String> all = CatalogIndex.BLOCKS.stream()
                .flatMap(block -> Stream.concat(
                        block.onFlits().parameters().stream(), block.onInfiniBand().parameters().stream()))
                .filter(property -> !(property.type() instanceof Schema))
                .map(Parameter::name)
                // Each of these changes which others there are.
                .filter(name -> !Set.of("trace", "answers", "standard").contains(name))
                // Outside a job, this is a block.
                .filter(name -> !name.equals("hosts") || template.contains("job"))
                .collect(Collectors.toCollection(TreeSet::new));
        for (boolean infiniBand : List.of(false, true)) {
            String text = CONTEXT
                    + template.replace("%S", infiniBand ? "I" : "F")
                            .replace(
                                    "%s",
                                    (infiniBand ? "standard = infiniband(EDR)\n" : "")
                                            + (template.contains("|") ? "" : "|"));
            Set<String> known = new TreeSet<>(all);
            Path filled = Checkout.write(
                    scratch.resolve("all.fabric"),
                    text.replace("|", all.stream().map(name -> name + " = 1\n").collect(Collectors.joining())));
            Cli.run("check", "--format", "json", filled).json().findValuesAsText("message").stream()
                    .filter(message -> message.contains("has no property"))
                    .forEach(message -> known.remove(message.replaceFirst(".*?has no property `(\\w+)`.*", "$1")));
            assertEquals(
                    known,
                    open(text).completion().stream()
                            .filter(item ->
                                    item.getKind() == CompletionItemKind.Property && all.contains(item.getLabel()))
                            .map(CompletionItem::getLabel)
                            .collect(Collectors.toCollection(TreeSet::new)));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "fabric G { topology = | }",
                "fabric G { topology = shape  routing = | }",
                "fabric G { standard = |  topology = shape }",
                "layout M on F { racks = 2  cables { prices = | } }",
                "experiment E on F { traffic T { load = 0.1  pattern = | } }",
                "experiment E on F { traffic T { load = 0.1  arrivals = | } }"
            })
    void everyOfferedValueIsAcceptedAsInserted(String typed) {
        List<CompletionItem> items = open(CONTEXT + typed).completion();
        assertFalse(items.isEmpty());
        for (CompletionItem item : items) {
            String text = LspClient.apply(
                    CONTEXT + typed.replace("|", ""), List.of(item.getTextEdit().getLeft()));
            List<String> refusals =
                    List.of("syntax", "wrong-type", "missing-property", "unknown-property", "wrong-unit");
            assertEquals(
                    List.of(),
                    findings(text).stream().filter(refusals::contains).toList(),
                    text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"reservations", "lane_queue", "three_papers"})
    void theOfferedMetricsAreThoseThatARunReports(String name) throws IOException {
        String text = example(name);
        JsonNode runs = Cli.runs(Checkout.example(name));
        int end = text.lastIndexOf('}');
        assertEquals(
                runs.get(runs.size() - 1)
                        .get("metrics")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .sorted()
                        .toList(),
                labels(text.substring(0, end) + "expect la|\n}").stream()
                        .sorted()
                        .toList());
    }

    @Test
    void aMetricIsReplacedWithItsDots() {
        CompletionItem item = open(CONTEXT + "experiment E on F { expect latency.p| }")
                .completion()
                .get(0);
        assertTrue(LspClient.apply(
                        CONTEXT + "experiment E on F { expect latency.p }",
                        List.of(item.getTextEdit().getLeft()))
                .endsWith("expect " + item.getLabel() + " }"));
    }

    @Test
    void theSnippetsOfAllDeclarationsMakeAValidModel() {
        String model = open("|").completion().stream()
                .filter(item -> !item.getLabel().equals("import"))
                .map(item -> item.getTextEdit().getLeft().getNewText() + "\n")
                .collect(Collectors.joining());
        assertEquals(List.of("unused-qos", "unused-suppression"), findings(model), model);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "slim_fly(| # slim_fly(q, hosts) # 0",
                "slim_fly(5, | # slim_fly(q, hosts) # 1",
                "torus(4, 4, | # torus(radices, hosts) # 0",
                "torus(4, hosts = (1 + | # torus(radices, hosts) # 1"
            })
    void signatureHelpFollowsTheArguments(String typed, String label, int active) {
        open("fabric G { topology = " + typed);
        SignatureHelp help = editor.texts()
                .signatureHelp(new SignatureHelpParams(editor.document(), editor.caret()))
                .join();
        assertEquals(
                List.of(label, active), List.of(help.getSignatures().get(0).getLabel(), help.getActiveParameter()));
    }
}
