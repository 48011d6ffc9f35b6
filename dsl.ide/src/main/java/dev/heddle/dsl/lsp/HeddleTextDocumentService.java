package dev.heddle.dsl.lsp;

import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.CallSignature;
import dev.heddle.dsl.ide.Completion;
import dev.heddle.dsl.ide.EditedFile;
import dev.heddle.dsl.ide.HoverText;
import dev.heddle.dsl.ide.Navigation;
import dev.heddle.dsl.ide.Outline;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Answers each request about a text at once, and so in the order of the edits. */
final class HeddleTextDocumentService implements TextDocumentService {
    private final Supplier<HeddleLanguageServer.Session> session;

    HeddleTextDocumentService(Supplier<HeddleLanguageServer.Session> session) {
        this.session = session;
    }

    private ClientFeatures client() {
        return session.get().features();
    }

    private OpenDocuments documents() {
        return session.get().documents();
    }

    private <T> CompletableFuture<T> answer(TextDocumentIdentifier document, Function<EditedFile, T> work) {
        return CompletableFuture.completedFuture(documents().edited(document.getUri()))
                .thenApply(work);
    }

    private <T> CompletableFuture<T> answerAt(
            TextDocumentPositionParams where, BiFunction<EditedFile, Integer, T> work) {
        return answer(
                where.getTextDocument(),
                edited -> work.apply(edited, LspRanges.offset(edited.source(), where.getPosition())));
    }

    private Navigation navigation(TextDocumentPositionParams where) {
        return new Navigation(
                OpenDocuments.path(where.getTextDocument().getUri()),
                documents().texts(),
                session.get().folders());
    }

    private Location location(SourceLocation place) {
        return new Location(documents().uriOf(place), LspRanges.of(place));
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        documents()
                .open(
                        params.getTextDocument().getUri(),
                        params.getTextDocument().getText(),
                        params.getTextDocument().getVersion());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        documents()
                .change(
                        params.getTextDocument().getUri(),
                        params.getContentChanges(),
                        params.getTextDocument().getVersion());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        documents().saved(params.getTextDocument().getUri());
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        documents().close(params.getTextDocument().getUri(), true);
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams params) {
        return answerAt(
                params,
                (edited, offset) -> Either.forRight(
                        new CompletionList(LspConversions.items(Completion.at(edited, offset), client()))));
    }

    @Override
    public CompletableFuture<@Nullable SignatureHelp> signatureHelp(SignatureHelpParams params) {
        return answerAt(params, CallSignature::at)
                .thenApply(found -> found.map(signature -> LspConversions.help(signature, client()))
                        .orElse(null));
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
        return answerAt(params, HoverText::at)
                .thenApply(found -> found.map(
                                hover -> new Hover(client().hover(hover.text()), LspRanges.of(hover.place())))
                        .orElse(null));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams params) {
        return answerAt(
                params,
                (edited, offset) -> Either.forLeft(Navigation.definition(edited, offset).map(this::location).stream()
                        .toList()));
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
        return answerAt(
                params,
                (edited, offset) ->
                        navigation(params)
                                .references(offset, params.getContext().isIncludeDeclaration())
                                .stream()
                                .map(this::location)
                                .toList());
    }

    @Override
    public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
        return answerAt(params, (edited, offset) -> {
            try {
                return new WorkspaceEdit(navigation(params).rename(offset, params.getNewName()).stream()
                        .collect(Collectors.groupingBy(
                                documents()::uriOf,
                                Collectors.mapping(
                                        place -> new TextEdit(LspRanges.of(place), params.getNewName()),
                                        Collectors.toList()))));
            } catch (UsageException refused) {
                throw new ResponseErrorException(
                        new ResponseError(ResponseErrorCode.RequestFailed, refused.getMessage(), null));
            }
        });
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams params) {
        return answer(params.getTextDocument(), edited -> {
            List<DocumentSymbol> outline = LspConversions.outline(Outline.of(edited.root()), client());
            return client().nestsSymbols()
                    ? outline.stream()
                            .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                            .toList()
                    : LspConversions.flatten(outline, params.getTextDocument().getUri(), null)
                            .map(Either::<SymbolInformation, DocumentSymbol>forLeft)
                            .toList();
        });
    }

    @Override
    public CompletableFuture<List<FoldingRange>> foldingRange(FoldingRangeRequestParams params) {
        return answer(params.getTextDocument(), LspConversions::folds);
    }

    @Override
    public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
        return answer(params.getTextDocument(), LspConversions::tokens);
    }

    @Override
    public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
        return answer(
                params.getTextDocument(),
                edited -> edited
                        .formatted()
                        .filter(text -> !text.equals(edited.source().text()))
                        .stream()
                        .map(text -> new TextEdit(
                                LspRanges.of(edited.source()
                                        .place(0, edited.source().text().length())),
                                text))
                        .toList());
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        List<String> kinds = params.getContext().getOnly();
        return answer(
                params.getTextDocument(),
                edited -> params.getContext().getDiagnostics().stream()
                        .filter(any -> kinds == null || kinds.contains(CodeActionKind.QuickFix))
                        .flatMap(diagnostic -> LspConversions.actions(
                                edited, params.getTextDocument().getUri(), diagnostic))
                        .map(action -> client().takesActionLiterals()
                                ? Either.<Command, CodeAction>forRight(action)
                                : Either.<Command, CodeAction>forLeft(new Command(
                                        action.getTitle(), HeddleWorkspaceService.FIX, List.of(action.getEdit()))))
                        .toList());
    }

    @Override
    public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
        return answer(
                params.getTextDocument(),
                edited -> LspConversions.lenses(edited, params.getTextDocument().getUri()));
    }
}
