package dev.heddle.tests.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.LspClient;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the protocol asks of a server towards old clients, and at the end of a session. */
class ProtocolTest {
    private static final String MODEL =
            "qos Q {\n  lane Data = 0\n  level Bulk = 0 on Data\n}\nfabric F { topology = to|ros(4, 4) }";

    @TempDir
    private Path scratch;

    private LspClient plainClient(String marked) throws IOException {
        return new LspClient(Optional.empty(), "{\"workspace\": {\"applyEdit\": true}}")
                .open(scratch.resolve("m.fabric"), marked);
    }

    @Test
    void aClientWithoutMarkdownGetsPlainText() throws IOException {
        try (LspClient editor = plainClient("fabric F { topology = to|rus(4, 4) }")) {
            MarkupContent hover = editor.texts()
                    .hover(new HoverParams(editor.document(), editor.caret()))
                    .join()
                    .getContents()
                    .getRight();
            assertEquals("plaintext", hover.getKind());
            assertTrue(
                    hover.getValue().startsWith("torus(") && !hover.getValue().contains("`"), hover.getValue());
            assertFalse(editor.completion().get(0).getDocumentation().getLeft().contains("`"));
            editor.type("fabric F { topology = torus(|4, 4) }");
            assertTrue(editor.texts()
                    .signatureHelp(new SignatureHelpParams(editor.document(), editor.caret()))
                    .join()
                    .getSignatures()
                    .get(0)
                    .getDocumentation()
                    .isLeft());
        }
    }

    @Test
    @SuppressWarnings("deprecation") // The old form is what is tested.
    void aClientWithoutNestingGetsAFlatOutlineOfKindsThatItKnows() throws IOException {
        try (LspClient editor = plainClient(MODEL)) {
            assertEquals(
                    List.of("Q Constant null", "Data Constant Q", "Bulk Constant Q", "F Class null"),
                    editor.texts().documentSymbol(new DocumentSymbolParams(editor.document())).join().stream()
                            .map(Either::getLeft)
                            .map(symbol -> symbol.getName() + " " + symbol.getKind() + " " + symbol.getContainerName())
                            .toList());
        }
    }

    @Test
    void aClientWithoutActionLiteralsGetsACommandThatMakesTheEdit() throws IOException {
        try (LspClient editor = plainClient(MODEL)) {
            List<org.eclipse.lsp4j.Diagnostic> found = editor.diagnostics(list -> !list.isEmpty());
            Command fix = editor.texts()
                    .codeAction(new CodeActionParams(
                            editor.document(), found.get(0).getRange(), new CodeActionContext(found)))
                    .join()
                    .get(0)
                    .getLeft();
            assertTrue(editor.offered
                    .getCapabilities()
                    .getExecuteCommandProvider()
                    .getCommands()
                    .contains(fix.getCommand()));
            editor.server
                    .getWorkspaceService()
                    .executeCommand(new ExecuteCommandParams(fix.getCommand(), fix.getArguments()))
                    .join();
            assertEquals(
                    MODEL.replace("to|ros", "torus"),
                    LspClient.apply(
                            MODEL.replace("|", ""),
                            LspClient.take(editor.edits)
                                    .getChanges()
                                    .get(editor.document().getUri())));
        }
    }

    @Test
    void aSecondInitializeAndAnyRequestAfterShutdownAreInvalid() throws IOException {
        LspClient editor = plainClient(MODEL);
        InitializeParams again = new InitializeParams();
        again.setCapabilities(new ClientCapabilities());
        assertInvalid(editor.server.initialize(again));
        editor.server.shutdown().join();
        assertInvalid(editor.texts().documentSymbol(new DocumentSymbolParams(editor.document())));
        assertInvalid(
                editor.server.getWorkspaceService().executeCommand(new ExecuteCommandParams("heddle.run", List.of())));
        assertInvalid(editor.server.shutdown());
        editor.server.exit();
    }

    private static void assertInvalid(CompletableFuture<?> answer) {
        Throwable cause = assertThrows(CompletionException.class, answer::join).getCause();
        assertEquals(
                -32_600,
                assertInstanceOf(ResponseErrorException.class, cause)
                        .getResponseError()
                        .getCode());
    }

    @Test
    @Timeout(120)
    void theServerEndsWithTheEditorsProcess() throws IOException, InterruptedException {
        Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar"));
        Process editor = new ProcessBuilder(Checkout.program("cat").toString()).start();
        Process server = new Shell(scratch)
                .prepare(Checkout.LAUNCHER, "lsp", "--clientProcessId=" + editor.pid())
                .start();
        try {
            String request =
                    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}}";
            server.getOutputStream()
                    .write(("Content-Length: " + request.length() + "\r\n\r\n" + request)
                            .getBytes(StandardCharsets.UTF_8));
            server.getOutputStream().flush();
            assertEquals('C', server.getInputStream().read());
            editor.destroy();
            assertEquals(1, server.waitFor());
        } finally {
            editor.destroy();
            server.destroy();
        }
    }
}
