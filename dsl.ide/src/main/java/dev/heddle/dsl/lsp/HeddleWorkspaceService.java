package dev.heddle.dsl.lsp;

import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Changes on disk, and the one command that the server executes. */
final class HeddleWorkspaceService implements WorkspaceService {
    /** Its arguments are a file's URI and, optionally, a study's name. */
    static final String RUN = "heddle.run";

    private final Supplier<HeddleLanguageServer.Session> session;
    private final Function<List<String>, String> heddle;

    HeddleWorkspaceService(Supplier<HeddleLanguageServer.Session> session, Function<List<String>, String> heddle) {
        this.session = session;
        this.heddle = heddle;
    }

    /** Runs the file as it is saved. The output is the result, and is shown too, since few clients show results. */
    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        List<String> arguments = Stream.ofNullable(params.getArguments())
                .flatMap(List::stream)
                .flatMap(argument ->
                        argument instanceof JsonPrimitive text ? Stream.of(text.getAsString()) : Stream.empty())
                .toList();
        if (!params.getCommand().equals(RUN) || arguments.isEmpty()) {
            throw new ResponseErrorException(new ResponseError(
                    ResponseErrorCode.InvalidParams,
                    "the only command is " + RUN + ", with a file's URI and a study's name",
                    null));
        }
        List<String> line = Stream.concat(
                        Stream.of("run", OpenDocuments.path(arguments.get(0)).toString()),
                        arguments.stream().skip(1).map(study -> "--study=" + study))
                .toList();
        LanguageClient client = session.get().client();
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
