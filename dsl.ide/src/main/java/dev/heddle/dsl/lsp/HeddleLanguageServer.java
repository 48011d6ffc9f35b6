package dev.heddle.dsl.lsp;

import dev.heddle.diagram.Svg;
import dev.heddle.dsl.ide.Preview;
import dev.heddle.run.Version;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The life of a session, and what the server offers in it. */
public final class HeddleLanguageServer implements LanguageServer {

    private final HeddleWorkspaceService workspace;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final HeddleTextDocumentService texts = new HeddleTextDocumentService(this::session);
    private @Nullable LanguageClient client;
    private @Nullable Session session;
    private volatile boolean shutDown;

    record Session(LanguageClient client, OpenDocuments documents, List<Path> folders, ClientFeatures features) {}

    private HeddleLanguageServer(Function<List<String>, String> heddle) {
        workspace = new HeddleWorkspaceService(this::session, heddle);
    }

    /**
     * Serves until the client says to exit, or hangs up. Returns whether it asked for a shutdown first.
     *
     * @param editor the id of the client's process, with which the server ends
     * @param heddle executes a command line, and returns all that it prints
     */
    public static boolean serve(
            InputStream in, OutputStream out, Optional<Long> editor, Function<List<String>, String> heddle) {
        HeddleLanguageServer server = new HeddleLanguageServer(heddle);
        editor.ifPresent(server::exitWith);
        Launcher<LanguageClient> launcher = LSPLauncher.createServerLauncher(server, in, out);
        server.client = launcher.getRemoteProxy();
        Future<Void> listening = launcher.startListening();
        Thread watcher = new Thread(() -> {
            try {
                listening.get();
            } catch (InterruptedException | ExecutionException broken) {
                server.shutDown = false;
            }
            server.exit();
        });
        watcher.setDaemon(true);
        watcher.start();
        return server.ended.join();
    }

    /** A process that cannot be seen from here, as from a container, is not taken for ended. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither the wait nor exit can fail.
    private void exitWith(long process) {
        ProcessHandle.of(process).ifPresent(editor -> editor.onExit().thenRun(this::exit));
    }

    private static ResponseErrorException invalidRequest(String message) {
        return new ResponseErrorException(new ResponseError(ResponseErrorCode.InvalidRequest, message, null));
    }

    private Session session() {
        if (shutDown) {
            throw invalidRequest("only `exit` may follow `shutdown`");
        }
        if (session == null) {
            throw new ResponseErrorException(
                    new ResponseError(ResponseErrorCode.ServerNotInitialized, "`initialize` must come first", null));
        }
        return session;
    }

    @Override
    @SuppressWarnings("deprecation") // Some clients name only a root.
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        if (session != null) {
            throw invalidRequest("`initialize` may come only once");
        }
        Optional.ofNullable(params.getProcessId()).ifPresent(this::exitWith);
        ClientFeatures features = new ClientFeatures(params.getCapabilities());
        Stream<String> folders = Stream.concat(
                Stream.ofNullable(params.getRootUri()),
                Stream.ofNullable(params.getWorkspaceFolders())
                        .flatMap(List::stream)
                        .map(WorkspaceFolder::getUri));
        session = new Session(
                Objects.requireNonNull(client),
                new OpenDocuments(Objects.requireNonNull(client), features.showsProgress()),
                folders.map(OpenDocuments::path).distinct().toList(),
                features);
        return CompletableFuture.completedFuture(
                new InitializeResult(capabilities(features), new ServerInfo("heddle", Version.CURRENT)));
    }

    private static ServerCapabilities capabilities(ClientFeatures client) {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Incremental);
        sync.setSave(true);
        ServerCapabilities offered = new ServerCapabilities();
        offered.setTextDocumentSync(sync);
        offered.setCompletionProvider(new CompletionOptions(false, List.of("(", ".")));
        offered.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ",")));
        offered.setHoverProvider(true);
        offered.setDefinitionProvider(true);
        offered.setReferencesProvider(true);
        offered.setRenameProvider(true);
        offered.setDocumentSymbolProvider(true);
        offered.setFoldingRangeProvider(true);
        offered.setSemanticTokensProvider(new SemanticTokensWithRegistrationOptions(
                new SemanticTokensLegend(LspConversions.LEGEND, List.of()), true));
        offered.setDocumentFormattingProvider(true);
        offered.setCodeActionProvider(true);
        offered.setCodeLensProvider(new CodeLensOptions(false));
        offered.setExecuteCommandProvider(new ExecuteCommandOptions(
                client.takesActionLiterals()
                        ? List.of(HeddleWorkspaceService.RUN)
                        : List.of(HeddleWorkspaceService.RUN, HeddleWorkspaceService.FIX)));
        return offered;
    }

    /** The drawing for a place in an open file, with the text that declares each of its nodes; or why there is none. */
    @JsonRequest("heddle/preview")
    public CompletableFuture<Map<String, Object>> preview(TextDocumentPositionParams where) {
        OpenDocuments documents = session().documents();
        String uri = where.getTextDocument().getUri();
        int offset = LspRanges.offset(documents.edited(uri).source(), where.getPosition());
        Map<Path, String> texts = documents.texts();
        return CompletableFuture.supplyAsync(() -> Preview.of(OpenDocuments.path(uri), texts, offset))
                .thenApply(preview -> Map.of(
                        "svg", preview.diagram().map(Svg::of).orElse(""),
                        "message", preview.message(),
                        "sources",
                                preview.sources().stream()
                                        .map(place -> {
                                            Path file = Path.of(place.source().name());
                                            return new Location(
                                                    file.equals(OpenDocuments.path(uri))
                                                            ? uri
                                                            : file.toUri().toString(),
                                                    LspRanges.of(place));
                                        })
                                        .toList()));
    }

    @Override
    public void cancelProgress(WorkDoneProgressCancelParams params) {
        session().documents().cancel(params.getToken().get().toString());
    }

    @Override
    public void setTrace(SetTraceParams params) {
        // It sends no traces.
    }

    @Override
    public CompletableFuture<@Nullable Object> shutdown() {
        session();
        shutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        ended.complete(shutDown);
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return texts;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return workspace;
    }
}
