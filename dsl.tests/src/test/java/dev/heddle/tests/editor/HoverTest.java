package dev.heddle.tests.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.manual.CatalogIndex;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.rule.Rule;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.IGrammarAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoverTest extends EditorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            buf|fer = 10      # from 1 to 4096 packets
            buf|fer = 10      # Default: `16 packets`
            m|tu = 4          # Default:
            fabric Sta|tion   # 6 switches, 32 hosts and 32 links between switches. Diameter 2
            lane Tele|metry   # On `Station`, while all lanes are saturated, the lane gets at least 16.7%
            = Pha|sor         # at least 16.7%
            = pol|icy         # it is `dynamic(initial = 8 packets, period = 20 us)`
            Trips.latency.p|99 # `latency.p99`
            10 G|bps          # a data rate
            time_|sensitive   # one of time_sensitive, dedicated
            [no|ne            # a threshold
            """)
    void aHoverGivesTheMeaningAndTheFacts(String marked, String expected) throws IOException {
        String hover = open(example("substation").replaceFirst(Pattern.quote(marked.replace("|", "")), marked))
                .hover();
        assertTrue(hover.contains(expected), hover);
    }

    @Test
    void everyWordOfTheGrammarIsAKeywordWithAHover() throws IOException {
        Set<String> words = new TreeSet<>(GrammarUtil.getAllKeywords(HeddleStandaloneSetup.injector()
                .getInstance(IGrammarAccess.class)
                .getGrammar()));
        words.removeIf(word -> !word.matches("\\w+"));
        String text = example("three_papers") + example("wired") + example("lane_queue") + example("tenants")
                + "import \"x\"\nfaults Y on Cluster { at 1 us repair host 0  at 2 us degrade link 0 -- 1 to 50%  random links {} }\nfabric Z { links {} }\nexperiment J on Z { job K {} }\nparam z = 7 div 2 mod 2\nsuppress \"self-link\" because \"x\"\nfabric X extends Z {}\n"
                + example("parts");
        open(text);
        for (String word : words) {
            Matcher use = Pattern.compile("(?m)^[^/\\n]*?(?<![\\w.])(" + word + ") (?!=)")
                    .matcher(text);
            assertTrue(use.find(), word);
            assertEquals(
                    Explanations.of(Keyword.of(word).orElseThrow()),
                    editor.type(text.substring(0, use.start(1)) + "|" + text.substring(use.start(1)))
                            .hover());
        }
    }

    @Test
    void everyEntryHasAHoverAndAnExplanation() {
        for (CatalogEntry<?> entry : CatalogIndex.entries()) {
            String start = entry.summary().split("[*.]", 2)[0];
            assertTrue(open("param p = |" + entry.example()).hover().contains(start), entry.name());
            assertTrue(Cli.run("explain", entry.name()).succeeded().out().contains(start), entry.name());
        }
    }

    @Test
    void explainKnowsRulesAndSuggestsNames() {
        Stream.of(Rule.values())
                .forEach(rule ->
                        assertTrue(Cli.run("explain", rule).succeeded().out().contains(rule.summary())));
        assertTrue(Cli.run("explain", "mtu").succeeded().out().startsWith("Of `infiniband`"));
        Cli.run("explain", "bufer").failedWith(2, "did you mean `buffer`?");
    }

    @Test
    void aFabricThatAwaitsItsSearchShowsItsSizeOnly() {
        assertTrue(open("fabric |F { topology = symmetric(5618, 79, 53, iterations = 1e9) }")
                .hover()
                .endsWith("5,618 switches, 5,618 hosts and 221,911 links between switches."));
    }
}
