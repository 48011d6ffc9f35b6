package dev.heddle.dsl.lsp;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Changes on disk, and the commands that the server executes. */
final class HeddleWorkspaceService implements WorkspaceService {
    /** Its arguments are a file's URI and, optionally, a study's name. */
    static final String RUN = "heddle.run";

    /** A quick fix for a client that takes only commands. Its argument is the edit. */
    static final String FIX = "heddle.fix";

    private final Supplier<HeddleLanguageServer.Session> session;
    private final Function<List<String>, String> heddle;

    HeddleWorkspaceService(Supplier<HeddleLanguageServer.Session> session, Function<List<String>, String> heddle) {
        this.session = session;
        this.heddle = heddle;
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        HeddleLanguageServer.Session current = session.get();
        List<Object> arguments = Objects.requireNonNullElse(params.getArguments(), List.of());
        if (params.getCommand().equals(FIX) && arguments.size() == 1 && arguments.get(0) instanceof JsonObject edit) {
            return fix(edit, current);
        }
        return run(params, current.client());
    }

    private static CompletableFuture<Object> fix(JsonObject edit, HeddleLanguageServer.Session current) {
        if (!current.features().appliesEdits()) {
            throw new ResponseErrorException(new ResponseError(
                    ResponseErrorCode.RequestFailed, "this editor does not let a server edit its files", null));
        }
        return current.client()
                .applyEdit(new ApplyWorkspaceEditParams(
                        new MessageJsonHandler(Map.of()).getGson().fromJson(edit, WorkspaceEdit.class)))
                .thenApply(ApplyWorkspaceEditResponse::isApplied);
    }

    /** Runs the file as it is saved. The output is the result, and is shown too, since few clients show results. */
    private CompletableFuture<Object> run(ExecuteCommandParams params, LanguageClient client) {
        List<String> arguments = Stream.ofNullable(params.getArguments())
                .flatMap(List::stream)
                .flatMap(argument ->
                        argument instanceof JsonPrimitive text ? Stream.of(text.getAsString()) : Stream.empty())
                .toList();
        if (!params.getCommand().equals(RUN) || arguments.isEmpty()) {
            throw new ResponseErrorException(new ResponseError(
                    ResponseErrorCode.InvalidParams,
                    "the commands are " + RUN + ", with a file's URI and a study's name, and " + FIX + ", with an edit",
                    null));
        }
        List<String> line = Stream.concat(
                        Stream.of("run", OpenDocuments.path(arguments.get(0)).toString()),
                        arguments.stream().skip(1).map(study -> "--study=" + study))
                .toList();

        return CompletableFuture.supplyAsync(() -> {
            String output = heddle.apply(line);
            client.showMessage(new MessageParams(MessageType.Info, output));
            return output;
        });
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        params.getChanges().forEach(change -> session.get().documents().saved(change.getUri()));
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {
        // The server has no settings.
    }
}
