package dev.heddle.tests.support;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.lsp.HeddleLanguageServer;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;

/** A client of the language server in this process, over pipes. In a text, {@code |} marks the caret. */
public final class LspClient implements LanguageClient, AutoCloseable {
    private static final int WAIT_SECONDS = 120;
    private static final String MODERN = """
            {"window": {"workDoneProgress": true},
             "textDocument": {
               "hover": {"contentFormat": ["markdown"]},
               "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
               "signatureHelp": {"signatureInformation": {"documentationFormat": ["markdown"]}},
               "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": {"valueSet": []}},
               "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}}
            """;

    final BlockingQueue<MessageParams> messages = new LinkedBlockingQueue<>();
    public final BlockingQueue<Either<String, Integer>> progress = new LinkedBlockingQueue<>();
    public final BlockingQueue<Either<String, Integer>> ended = new LinkedBlockingQueue<>();
    public final BlockingQueue<WorkspaceEdit> edits = new LinkedBlockingQueue<>();
    public final LanguageServer server;
    public final InitializeResult offered;
    private final Map<String, BlockingQueue<PublishDiagnosticsParams>> published = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> exit = new CompletableFuture<>();
    private String uri = "";
    private String text = "";
    private int caret;
    private int version;

    public LspClient(Optional<Path> folder) throws IOException {
        this(folder, MODERN);
    }

    /** @param capabilities as JSON */
    public LspClient(Optional<Path> folder, String capabilities) throws IOException {
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        new Thread(() -> exit.complete(HeddleLanguageServer.serve(
                        Channels.newInputStream(up.source()),
                        Channels.newOutputStream(down.sink()),
                        Optional.empty(),
                        line -> Cli.run(line.toArray()).out())))
                .start();
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                this, Channels.newInputStream(down.source()), Channels.newOutputStream(up.sink()));
        launcher.startListening();
        server = launcher.getRemoteProxy();

        InitializeParams params = new InitializeParams();
        params.setCapabilities(
                new MessageJsonHandler(Map.of()).getGson().fromJson(capabilities, ClientCapabilities.class));
        folder.ifPresent(root -> params.setWorkspaceFolders(
                List.of(new WorkspaceFolder(root.toUri().toString(), "root"))));
        offered = server.initialize(params).join();
    }

    public LspClient open(Path file, String marked) {
        uri = file.toUri().toString();
        set(marked);
        texts().didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "fabric", ++version, text)));
        return this;
    }

    public LspClient type(String marked) {
        set(marked);
        texts().didChange(new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri, ++version),
                List.of(new TextDocumentContentChangeEvent(text))));
        return this;
    }

    private void set(String marked) {
        caret = Math.max(0, marked.indexOf('|'));
        text = marked.replace("|", "");
    }

    public LspClient save() {
        texts().didSave(new DidSaveTextDocumentParams(document()));
        return this;
    }

    public TextDocumentService texts() {
        return server.getTextDocumentService();
    }

    public TextDocumentIdentifier document() {
        return new TextDocumentIdentifier(uri);
    }

    public Position caret() {
        SourceLocation place = new SourceText("", text).place(caret, 0);
        return new Position(place.line() - 1, place.column() - 1);
    }

    /** The next list for the present text that is as awaited. */
    public List<Diagnostic> diagnostics(Predicate<List<Diagnostic>> awaited) {
        PublishDiagnosticsParams next;
        do {
            next = take(queue(uri));
        } while (!Integer.valueOf(version).equals(next.getVersion()) || !awaited.test(next.getDiagnostics()));
        return next.getDiagnostics();
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics(any -> true);
    }

    public BlockingQueue<PublishDiagnosticsParams> queue(String file) {
        return published.computeIfAbsent(file, first -> new LinkedBlockingQueue<>());
    }

    public static <T> T take(BlockingQueue<T> queue) {
        try {
            return Objects.requireNonNull(queue.poll(WAIT_SECONDS, TimeUnit.SECONDS), "nothing came");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<CompletionItem> completion() {
        return texts().completion(new CompletionParams(document(), caret()))
                .join()
                .getRight()
                .getItems();
    }

    public String hover() {
        return Optional.ofNullable(
                        texts().hover(new HoverParams(document(), caret())).join())
                .map(hover -> hover.getContents().getRight().getValue())
                .orElse("");
    }

    public static String apply(String text, List<? extends TextEdit> edits) {
        SourceText source = new SourceText("", text);
        ToIntFunction<Position> offset = position -> source.startOf(position.getLine() + 1) + position.getCharacter();
        StringBuilder edited = new StringBuilder(text);
        edits.stream()
                .sorted(Comparator.comparingInt(
                        edit -> -offset.applyAsInt(edit.getRange().getStart())))
                .forEach(edit -> edited.replace(
                        offset.applyAsInt(edit.getRange().getStart()),
                        offset.applyAsInt(edit.getRange().getEnd()),
                        edit.getNewText()));
        return edited.toString();
    }

    @Override
    public void close() {
        server.shutdown().join();
        server.exit();
        if (!exit.join() || messages.stream().anyMatch(message -> message.getType() == MessageType.Error)) {
            throw new AssertionError("the session did not end well: " + messages);
        }
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
        queue(diagnostics.getUri()).add(diagnostics);
    }

    @Override
    public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams params) {
        edits.add(params.getEdit());
        return CompletableFuture.completedFuture(new ApplyWorkspaceEditResponse(true));
    }

    @Override
    public void showMessage(MessageParams message) {
        messages.add(message);
    }

    @Override
    public void logMessage(MessageParams message) {
        messages.add(message);
    }

    @Override
    public CompletableFuture<Void> createProgress(WorkDoneProgressCreateParams params) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void notifyProgress(ProgressParams params) {
        (params.getValue().getLeft() instanceof WorkDoneProgressEnd ? ended : progress).add(params.getToken());
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void telemetryEvent(Object event) {
        throw new UnsupportedOperationException();
    }
}
