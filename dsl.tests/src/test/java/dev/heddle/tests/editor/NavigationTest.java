package dev.heddle.tests.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.LspClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NavigationTest extends EditorTest {
    private static final String LIBRARY = """
            param size = 4
            qos Q { lane Main = 0  level Main = 0 on Main  arbitration { low = [Main: 64] } }
            fabric Net { standard = infiniband(EDR)  topology = torus(size)  qos = Q }
            faults Cuts on Net {}
            """;
    private static final String STUDY = """
            import "../library.fabric"
            param schedule = Cuts
            experiment E on Net {
              faults = schedule
              traffic T { level = Main  load = 1 / size } // size
              expect lane.Main.borrows == 0
              expect T.hops.mean < size
            }
            """;

    private Path library;
    private Path study;

    @BeforeEach
    void write() throws IOException {
        library = Checkout.write(scratch.resolve("library.fabric"), LIBRARY);
        study = Checkout.write(scratch.resolve("my studies/study.fabric"), STUDY);
        editor.close();
        editor = new LspClient(Optional.of(scratch));
    }

    private void openAt(String marked) {
        String plain = marked.replace("|", "");
        editor.open(
                STUDY.contains(plain) ? study : library,
                (STUDY.contains(plain) ? STUDY : LIBRARY).replace(plain, marked));
    }

    @ParameterizedTest
    @CsvSource({
        "E on N|et, 2, 7",
        "= |Main, 1, 29",
        "lane.M|ain, 1, 13",
        "/ size|, 0, 6",
        "= C|uts, 3, 7",
        "libr|ary, 0, 0"
    })
    void aDefinitionIsFoundInAnImport(String marked, int line, int column) {
        openAt(marked);
        Location found = editor.texts()
                .definition(new DefinitionParams(editor.document(), editor.caret()))
                .join()
                .getLeft()
                .get(0);
        assertEquals(
                List.of(library.toUri().toString(), new Position(line, column)),
                List.of(found.getUri(), found.getRange().getStart()));
    }

    @ParameterizedTest
    @CsvSource({
        "param s|ize, 4",
        "lane M|ain, 4",
        "level M|ain, 2",
        "fabric N|et, 3",
        "faults C|uts, 2",
        "qos |Q, 2",
        "traffic |T, 2"
    })
    void renamingReachesEveryUseAlsoInFilesThatAreNotOpen(String marked, int uses) {
        openAt(marked);
        assertEquals(
                uses - 1,
                editor.texts()
                        .references(new ReferenceParams(editor.document(), editor.caret(), new ReferenceContext(false)))
                        .join()
                        .size());
        Map<String, List<TextEdit>> changes = editor.texts()
                .rename(new RenameParams(editor.document(), editor.caret(), "fresh"))
                .join()
                .getChanges();
        assertEquals(uses, changes.values().stream().mapToInt(List::size).sum());
        Checkout.write(
                library,
                LspClient.apply(LIBRARY, changes.getOrDefault(library.toUri().toString(), List.of())));
        Checkout.write(
                study, LspClient.apply(STUDY, changes.getOrDefault(study.toUri().toString(), List.of())));
        Cli.run("check", study).succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "param s|ize, schedule, already means",
        "param s|ize, EDR, already means",
        "param s|ize, Cuts, already means",
        "faults C|uts, none, already means",
        "param s|ize, 2x, is no name",
        "tor|us, ring, only what a model declares"
    })
    void aRenamingThatWouldChangeTheModelIsRefused(String marked, String name, String reason) {
        openAt(marked);
        String message = assertThrows(
                        RuntimeException.class,
                        () -> editor.texts()
                                .rename(new RenameParams(editor.document(), editor.caret(), name))
                                .join())
                .getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void anUnsavedEditOfAnImportIsSeenByItsImporter() {
        assertEquals(List.of(), editor.open(study, STUDY).diagnostics());
        editor.open(library, LIBRARY).type(LIBRARY.replace("Net", "Web"));
        List<Diagnostic> found = List.of();
        while (found.isEmpty()) {
            found = LspClient.take(editor.queue(study.toUri().toString())).getDiagnostics();
        }
        assertTrue(found.get(0).getMessage().getLeft().startsWith("there is no fabric `Net`"));
    }

    @Test
    void theOutlineFoldsTokensAndLensesShowTheStructure() {
        open(
                "/* a\r\n b */ fabric Net { topology = mesh(2) }\r\nexperiment E on Net {\r\n  traffic T { load = 5% }\r\n}");
        List<DocumentSymbol> outline =
                editor.texts().documentSymbol(new DocumentSymbolParams(editor.document())).join().stream()
                        .map(Either::getRight)
                        .toList();
        assertEquals(
                List.of("Net", "E", "T"),
                List.of(
                        outline.get(0).getName(),
                        outline.get(1).getName(),
                        outline.get(1).getChildren().get(0).getName()));
        assertEquals(
                List.of("2-3", "0-1"),
                editor.texts().foldingRange(new FoldingRangeRequestParams(editor.document())).join().stream()
                        .map(fold -> fold.getStartLine() + "-" + fold.getEndLine())
                        .toList());
        List<String> legend = editor.offered
                .getCapabilities()
                .getSemanticTokensProvider()
                .getLegend()
                .getTokenTypes();
        List<Integer> data = editor.texts()
                .semanticTokensFull(new SemanticTokensParams(editor.document()))
                .join()
                .getData();
        assertEquals(
                "0 0 4 comment, 1 0 5 comment, 0 6 6 keyword, 0 7 3 class, 0 6 8 property, 0 11 4 function, 0 5 1 number, 1 0 10 keyword, 0 11 1 class, 0 2 2 keyword, "
                        + "0 3 3 class, 1 2 7 keyword, 0 8 1 class, 0 4 4 property, 0 7 1 number, 0 1 1 type",
                IntStream.range(0, data.size() / 5)
                        .mapToObj(i -> "%d %d %d %s"
                                .formatted(
                                        data.get(5 * i),
                                        data.get(5 * i + 1),
                                        data.get(5 * i + 2),
                                        legend.get(data.get(5 * i + 3))))
                        .collect(Collectors.joining(", ")));
    }

    @Test
    void theRunLensRunsItsStudy() {
        editor.open(study, STUDY);
        Command run = editor.texts()
                .codeLens(new CodeLensParams(editor.document()))
                .join()
                .get(0)
                .getCommand();
        String output = editor.server
                .getWorkspaceService()
                .executeCommand(new ExecuteCommandParams(run.getCommand(), run.getArguments()))
                .join()
                .toString();
        assertTrue(output.contains("holds: expect T.hops.mean < size"), output);
    }
}
