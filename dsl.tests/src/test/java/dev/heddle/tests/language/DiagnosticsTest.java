package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.editor.EditorTest;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.LspClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest extends EditorTest {
    private static final Path MISTAKES = Checkout.RESOURCES.resolve("mistakes").toAbsolutePath();

    private static List<String> words(List<Diagnostic> found) {
        return found.stream()
                .map(one -> one.getCode().getLeft() + (one.getRange().getStart().getLine() + 1) + ":"
                        + (one.getRange().getStart().getCharacter() + 1)
                        + one.getMessage().getLeft())
                .toList();
    }

    @Test
    void editorsAreToldWhatCheckSays() throws IOException {
        for (Path model : Checkout.list(MISTAKES, ".fabric")) {
            assertEquals(
                    Cli.run("check", "--format", "json", model)
                            .json()
                            .get("diagnostics")
                            .valueStream()
                            .map(found -> found.get("rule").asText() + found.get("line") + ":" + found.get("column")
                                    + found.get("message").asText())
                            .toList(),
                    words(editor.open(model, Files.readString(model).replace('|', '!'))
                            .diagnostics()));
            editor.texts().didClose(new DidCloseTextDocumentParams(editor.document()));
        }
    }

    @Test
    void aLargeFabricIsHeldToTheCatalogWhileTypingAndToAllRulesOnSaving() {
        String text =
                "fabric F { topology = torus(64, 64)  switches { buffer = 8%s } }\nfaults X on F { at 1 cycle fail link 0 -- 5 }";
        open("").diagnostics();
        assertEquals(
                "missing-unit",
                editor.type(text.formatted(""))
                        .diagnostics(found -> !found.isEmpty())
                        .get(0)
                        .getCode()
                        .getLeft());
        assertEquals(List.of(), editor.type(text.formatted(" flits")).diagnostics());
        assertEquals(
                "no-such-link",
                editor.save()
                        .diagnostics(found -> !found.isEmpty())
                        .get(0)
                        .getCode()
                        .getLeft());
    }

    @Test
    void aCostlyCheckCanBeCancelled() {
        open(
                "param s = 1\nfabric F { topology = random_regular(4000, 40, seed = s) }\nlayout L on F { racks = 2  sweep s = 1..90000 }");
        Either<String, Integer> token = LspClient.take(editor.progress);
        editor.server.cancelProgress(new WorkDoneProgressCancelParams(token));
        assertEquals(token, LspClient.take(editor.ended));
        assertTrue(editor.queue(editor.document().getUri()).isEmpty());
    }

    @Test
    void editsOfRangesAreAppliedInTurn() {
        open("param a = 1 // 😀\r\nparam b = a * 2").diagnostics();
        editor.texts()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(editor.document().getUri(), 1),
                        List.of(
                                new TextDocumentContentChangeEvent(
                                        new Range(new Position(0, 6), new Position(0, 7)), "x = 1\nparam y"),
                                new TextDocumentContentChangeEvent(
                                        new Range(new Position(2, 14), new Position(2, 99)), "x"))));
        assertEquals(
                List.of("unknown-name3:11there is no param `a`; choose from: x, y, b"), words(editor.diagnostics()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            routing = up_down   # routnig = up_down
            routing = up_down   # routing = up_dwn
            infiniband(EDR      # infinibnd(EDR
            on Station          # on Statoin
            experiment Incast   # experimnt Incast
            Trips.latency.p99   # Trips.latncy.p99
            warmup = 1 ms       # warmup = 1
            Bulk: 128,          #
            high = [Protection: 64] #
            10 packets }        # 4 KiB }
            switches { buffer = 10 packets } # links { length = 1 km }
            """)
    void aQuickFixMendsTheModel(String right, String wrong) throws IOException {
        String text = example("substation")
                .replace(right, Objects.toString(wrong, ""))
                .replace("8 packets", "1 packet");
        Diagnostic first = open(text).diagnostics().stream()
                .filter(found -> !found.getCode().getLeft().equals("link-overload"))
                .findFirst()
                .orElseThrow();
        CodeAction fix = editor.texts()
                .codeAction(new CodeActionParams(
                        editor.document(), first.getRange(), new CodeActionContext(List.of(first))))
                .join()
                .get(0)
                .getRight();
        String mended = LspClient.apply(
                text, fix.getEdit().getChanges().get(editor.document().getUri()));
        assertEquals(
                List.of(),
                findings(mended).stream()
                        .filter(rule -> rule.equals("syntax")
                                || rule.equals(first.getCode().getLeft()))
                        .toList(),
                mended);
    }

    /** Each failure of a request or of a check reaches the client, where it fails the test. */
    @Test
    void noCutOfAnExampleMakesTheServerThrow() throws IOException {
        open("");
        for (Path example : Checkout.examples()) {
            String text = Files.readString(example).replaceAll("//.*", "");
            List<MatchResult> tokens =
                    Pattern.compile("\\w+|\\S").matcher(text).results().toList();
            for (int i = 0; i < tokens.size(); i += Checkout.effort(11, 1)) {
                MatchResult token = tokens.get(i);
                ask(text.substring(0, token.end()) + "|");
                if (token.end() % 4 == 0) {
                    ask(text.substring(0, token.start()) + "|" + text.substring(token.end()));
                }
            }
        }
    }

    private void ask(String marked) {
        TextDocumentService texts = editor.type(marked).texts();
        TextDocumentIdentifier document = editor.document();
        List<Diagnostic> found = editor.diagnostics();
        assertDoesNotThrow(
                () -> {
                    editor.completion();
                    editor.hover();
                    CompletableFuture.allOf(
                                    texts.signatureHelp(new SignatureHelpParams(document, editor.caret())),
                                    texts.definition(new DefinitionParams(document, editor.caret())),
                                    texts.references(
                                            new ReferenceParams(document, editor.caret(), new ReferenceContext(true))),
                                    texts.documentSymbol(new DocumentSymbolParams(document)),
                                    texts.foldingRange(new FoldingRangeRequestParams(document)),
                                    texts.semanticTokensFull(new SemanticTokensParams(document)),
                                    texts.codeLens(new CodeLensParams(document)),
                                    texts.codeAction(new CodeActionParams(
                                            document,
                                            new Range(editor.caret(), editor.caret()),
                                            new CodeActionContext(found))),
                                    texts.formatting(
                                            new DocumentFormattingParams(document, new FormattingOptions(2, true))))
                            .join();
                },
                marked);
    }
}
