package dev.heddle.dsl.lsp;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.ide.BackgroundChecker;
import dev.heddle.dsl.ide.EditedFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.emf.common.util.URI;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;

/** The files that the client has open, and their diagnostics. Only the thread that reads messages may call it. */
final class OpenDocuments {
    private final Map<String, Document> byUri = new LinkedHashMap<>();
    private final Map<String, EditedFile> editedFiles = new HashMap<>();
    private final Map<String, BackgroundChecker> costly = new ConcurrentHashMap<>();
    private final LanguageClient client;
    private final boolean showsProgress;
    private int checks;

    private record Document(Path file, SourceText source, int version, BackgroundChecker checker) {}

    OpenDocuments(LanguageClient client, boolean showsProgress) {
        this.client = client;
        this.showsProgress = showsProgress;
    }

    /** A text that has no file yet counts as one in the working folder. */
    static Path path(String uri) {
        URI parsed = URI.createURI(uri);
        return Path.of(parsed.isFile() ? parsed.toFileString() : uri.replaceAll("\\W", "_"))
                .toAbsolutePath()
                .normalize();
    }

    void open(String uri, String text, int version) {
        close(uri, false);
        byUri.put(uri, new Document(path(uri), new SourceText(uri, text), version, new BackgroundChecker(path(uri))));
        checkInFull(uri);
    }

    void change(String uri, List<TextDocumentContentChangeEvent> changes, int version) {
        Document old = document(uri);
        SourceText source = old.source();
        int edited = 0;
        for (TextDocumentContentChangeEvent change : changes) {
            SourceLocation place = change.getRange() == null
                    ? source.place(0, source.text().length())
                    : LspRanges.place(source, change.getRange());
            String text = source.text().substring(0, place.offset())
                    + change.getText()
                    + source.text().substring(place.end().offset());
            edited = Arrays.mismatch(source.text().toCharArray(), text.toCharArray());
            source = new SourceText(uri, text);
        }
        byUri.put(uri, new Document(old.file(), source, version, old.checker()));
        editedFiles.clear();
        for (String affected : withImporters(uri)) {
            report(document(affected)
                    .checker()
                    .afterEdit(texts(), affected.equals(uri) ? edited : -1, publisher(affected)));
        }
    }

    /** The file has changed on disk, and need not be open. */
    void saved(String uri) {
        editedFiles.clear();
        withImporters(uri).forEach(this::checkInFull);
    }

    void close(String uri, boolean clears) {
        editedFiles.clear();
        Optional.ofNullable(byUri.remove(uri))
                .ifPresent(document -> document.checker().cancel());
        if (clears) {
            client.publishDiagnostics(new PublishDiagnosticsParams(uri, List.of()));
            saved(uri);
        }
    }

    void cancel(String token) {
        Optional.ofNullable(costly.get(token)).ifPresent(BackgroundChecker::cancel);
    }

    /** Of the open files: this one, and those that might import it. */
    private List<String> withImporters(String uri) {
        return byUri.keySet().stream()
                .filter(other ->
                        other.equals(uri) || document(other).source().text().contains("import"))
                .toList();
    }

    private void checkInFull(String uri) {
        BackgroundChecker checker = document(uri).checker();
        CompletableFuture<Void> check = checker.inFull(texts(), publisher(uri));
        report(check);
        if (showsProgress) {
            Either<String, Integer> token = Either.forLeft("check-" + ++checks);
            WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
            begin.setTitle("Checking " + document(uri).file().getFileName());
            begin.setCancellable(true);
            costly.put(token.getLeft(), checker);
            report(client.createProgress(new WorkDoneProgressCreateParams(token))
                    .thenRun(() -> client.notifyProgress(new ProgressParams(token, Either.forLeft(begin))))
                    .thenCompose(begun -> check)
                    .whenComplete((done, failure) -> {
                        costly.remove(token.getLeft());
                        client.notifyProgress(new ProgressParams(token, Either.forLeft(new WorkDoneProgressEnd())));
                    }));
        }
    }

    /** A check that fails must not pass for one that found nothing. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void report(CompletableFuture<Void> work) {
        work.exceptionally(failure -> {
            client.showMessage(new MessageParams(
                    MessageType.Error, "a fault in Heddle (" + failure.getMessage() + "); please report it"));
            return null;
        });
    }

    private Consumer<List<Diagnostic>> publisher(String uri) {
        int version = document(uri).version();
        return found -> client.publishDiagnostics(new PublishDiagnosticsParams(
                uri,
                found.stream()
                        .map(diagnostic -> new org.eclipse.lsp4j.Diagnostic(
                                LspRanges.of(diagnostic.place()),
                                diagnostic.fullMessage(),
                                diagnostic.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
                                "heddle",
                                diagnostic.rule().toString()))
                        .toList(),
                version));
    }

    private Document document(String uri) {
        Document document = byUri.get(uri);
        if (document == null) {
            throw new ResponseErrorException(
                    new ResponseError(ResponseErrorCode.InvalidParams, uri + " is not open", null));
        }
        return document;
    }

    EditedFile edited(String uri) {
        return editedFiles.computeIfAbsent(
                uri, any -> EditedFile.of(document(uri).file(), texts()));
    }

    Map<Path, String> texts() {
        return byUri.values().stream()
                .collect(Collectors.toMap(
                        Document::file, document -> document.source().text(), (first, second) -> second));
    }

    /** As the client wrote it, if the file is open. */
    String uriOf(SourceLocation place) {
        Path file = Path.of(place.source().name());
        return byUri.keySet().stream()
                .filter(uri -> document(uri).file().equals(file))
                .findFirst()
                .orElseGet(() -> file.toUri().toString());
    }
}
