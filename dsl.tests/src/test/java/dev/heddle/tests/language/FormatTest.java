package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.dsl.syntax.Keyword;
import dev.heddle.tests.editor.EditorTest;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.LspClient;
import dev.heddle.value.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.junit.jupiter.api.Test;

class FormatTest extends EditorTest {
    private String formatted(String text) {
        open(text);
        return LspClient.apply(
                text,
                editor.texts()
                        .formatting(new DocumentFormattingParams(editor.document(), new FormattingOptions(2, true)))
                        .join());
    }

    @Test
    void untidyTextGetsTheStandardLayout() {
        assertEquals("""
                // Top.
                param a = -1 - -2 * (3 + 4)
                param b = [1 flit: 3, 0.5..2 step 1e-1, 50%, 100 Gbps, 3 $]

                fabric F {
                  switch s[2] { ports = 4 }
                  host h /* one */
                  // Links.
                  link h:1 -- s[0]:2 {}
                  for i in 0..1, j in [1] { link s[i] -- s[j] { count = 2  latency = 1 cycle } }
                  topology = torus(
                    4, // x
                    hosts = 2
                  )
                  routing =
                    auto
                  // End.
                }
                """, formatted("""


                 // Top.\s
                param a=- 1- -2*( 3+4 ) param b=[ 1flit : 3,0.5 .. 2 step 1e-1 ,50 %,100Gbps,3$ ]



                fabric F
                {

                \tswitch s [ 2 ]{ports=4} host h/* one */
                // Links.
                link h : 1--s [0] : 2 { }
                for i in 0..1,j in[1]{link s[i]--s[j]{count=2 latency=1 cycle}}
                topology=torus (
                4,// x
                hosts=2
                ) routing=
                auto
                // End.

                }"""));
    }

    /** Since the examples are formatted, getting one back shows that model and comments are kept, and idempotence too. */
    @Test
    void everyExampleComesBackFromAnySpacing() throws IOException {
        Cli.run("fmt", "--check", Checkout.ROOT.resolve("examples")).succeeded();
        Random random = new Random(1);
        for (Path example : Checkout.examples()) {
            String clean = Files.readString(example);
            String untidy = Pattern.compile("//.*|\"[^\"]*\"| +|[\\[\\](){},]|\n")
                    .matcher(clean)
                    .replaceAll(part -> Matcher.quoteReplacement(
                            part.group() + List.of("", " ", "\t ").get(random.nextInt(3))));
            assertEquals(clean, formatted(untidy));
            assertEquals("\uFEFF" + clean.replace("\n", "\r\n"), formatted("\uFEFF" + untidy.replace("\n", "\r\n")));
        }
    }

    @Test
    void formattingIsIdempotentWhereverLinesBreakAndCommentsStand() throws IOException {
        Random random = new Random(2);
        for (Path example : Checkout.examples()) {
            // Each space that is neither within a string nor after a slash, which a comment would swallow.
            String once = formatted(Pattern.compile("(?m)(?<!/) (?=(?:[^\"\n]*\"[^\"\n]*\")*[^\"\n]*$)")
                    .matcher(Files.readString(example).replaceAll("//.*", ""))
                    .replaceAll(space -> List.of(" ", " ", " ", "\n", "\n\n\n", " /* a\n b */", "// c\n")
                            .get(random.nextInt(7))));
            assertFalse(once.contains("\n\n\n"), once);
            assertEquals(once, formatted(once));
        }
    }

    @Test
    void fmtRewritesInPlaceButNeverABrokenFile() throws IOException {
        Path untidy = Checkout.write(scratch.resolve("models/a.fabric"), "param a=1");
        Path broken = Checkout.write(scratch.resolve("models/b.fabric"), "param a=(");
        Path link = Files.createSymbolicLink(scratch.resolve("link.fabric"), untidy);
        Cli.run("fmt", "--check", untidy).failedWith(1, "is not formatted");
        assertEquals("param a=1", Files.readString(untidy));
        Cli.run("fmt", broken, link).failedWith(1, "error[syntax]");
        assertEquals(
                List.of("param a = 1\n", "param a=("), List.of(Files.readString(untidy), Files.readString(broken)));
        assertTrue(Files.isSymbolicLink(link));
    }

    @Test
    void theTextMateGrammarIsCurrent() throws IOException {
        String keywords = Stream.of(Keyword.values()).map(Keyword::toString).collect(Collectors.joining("|"));
        String units = Stream.of(Unit.values())
                .map(Unit::symbol)
                .filter(symbol -> symbol.matches("\\w+"))
                .collect(Collectors.joining("|"));
        Checkout.assertStored(
                Checkout.ROOT.resolve("integrations/vscode/syntaxes/fabric.tmLanguage.json"),
                """
                {
                  "scopeName": "source.fabric",
                  "patterns": [
                    { "name": "comment.line.double-slash.fabric", "match": "//.*" },
                    { "name": "comment.block.fabric", "begin": "/\\*", "end": "\\*/" },
                    { "name": "string.quoted.double.fabric", "match": "'(\\.|[^'])*'?" },
                    { "name": "constant.numeric.fabric", "match": "\\b\\d+(\\.\\d+)?([eE][+-]?\\d+)?(\\s*(%%|\\$|(%s|cycle|flit|packet)\\b))?" },
                    { "name": "variable.other.property.fabric", "match": "\\b\\w+(?=\\s*=(?!=))" },
                    { "name": "entity.name.function.fabric", "match": "\\b\\w+(?=\\()" },
                    { "name": "constant.language.fabric", "match": "\\b(true|false)\\b" },
                    { "name": "keyword.control.fabric", "match": "\\b(%s)\\b(?!\\.)" }
                  ]
                }
                """.formatted(units, keywords)
                        .replace("\\.|", "\\\\.|")
                        .replace("\\", "\\\\")
                        .replace("'", "\\\""));
    }
}
