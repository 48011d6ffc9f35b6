package dev.heddle.dsl.lsp;

import dev.heddle.dsl.ide.HoverText;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.SignatureHelpCapabilities;
import org.eclipse.lsp4j.SignatureInformationCapabilities;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.SymbolKindCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** What a client said it understands. For anything that it leaves out, the protocol's oldest form holds. */
final class ClientFeatures {
    private final Optional<ClientCapabilities> all;
    private final Optional<TextDocumentClientCapabilities> texts;

    ClientFeatures(@Nullable ClientCapabilities capabilities) {
        all = Optional.ofNullable(capabilities);
        texts = all.map(ClientCapabilities::getTextDocument);
    }

    boolean showsProgress() {
        return all.map(ClientCapabilities::getWindow)
                .map(WindowClientCapabilities::getWorkDoneProgress)
                .orElse(false);
    }

    boolean appliesEdits() {
        return all.map(ClientCapabilities::getWorkspace)
                .map(WorkspaceClientCapabilities::getApplyEdit)
                .orElse(false);
    }

    boolean takesSnippets() {
        return completionItem()
                .map(CompletionItemCapabilities::getSnippetSupport)
                .orElse(false);
    }

    boolean takesActionLiterals() {
        return texts.map(TextDocumentClientCapabilities::getCodeAction)
                .map(CodeActionCapabilities::getCodeActionLiteralSupport)
                .isPresent();
    }

    boolean nestsSymbols() {
        return texts.map(TextDocumentClientCapabilities::getDocumentSymbol)
                .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
                .orElse(false);
    }

    /** A client that lists no kinds knows only those up to {@code Array}. One that lists some copes with any. */
    SymbolKind known(SymbolKind kind) {
        boolean listsKinds = texts.map(TextDocumentClientCapabilities::getDocumentSymbol)
                .map(DocumentSymbolCapabilities::getSymbolKind)
                .map(SymbolKindCapabilities::getValueSet)
                .isPresent();
        return listsKinds || kind.getValue() <= SymbolKind.Array.getValue() ? kind : SymbolKind.Constant;
    }

    MarkupContent hover(String markdown) {
        return prefersMarkdown(
                        texts.map(TextDocumentClientCapabilities::getHover).map(HoverCapabilities::getContentFormat))
                ? new MarkupContent(MarkupKind.MARKDOWN, markdown)
                : new MarkupContent(MarkupKind.PLAINTEXT, HoverText.plain(markdown));
    }

    Either<String, MarkupContent> completionText(String markdown) {
        return documentation(markdown, completionItem().map(CompletionItemCapabilities::getDocumentationFormat));
    }

    Either<String, MarkupContent> signatureText(String markdown) {
        return documentation(
                markdown,
                texts.map(TextDocumentClientCapabilities::getSignatureHelp)
                        .map(SignatureHelpCapabilities::getSignatureInformation)
                        .map(SignatureInformationCapabilities::getDocumentationFormat));
    }

    private Optional<CompletionItemCapabilities> completionItem() {
        return texts.map(TextDocumentClientCapabilities::getCompletion).map(CompletionCapabilities::getCompletionItem);
    }

    private static Either<String, MarkupContent> documentation(String markdown, Optional<List<String>> formats) {
        return prefersMarkdown(formats)
                ? Either.forRight(new MarkupContent(MarkupKind.MARKDOWN, markdown))
                : Either.forLeft(HoverText.plain(markdown));
    }

    /** A client lists its formats in the order of its preference. */
    private static boolean prefersMarkdown(Optional<List<String>> formats) {
        return formats.flatMap(list -> list.stream().findFirst())
                .filter(MarkupKind.MARKDOWN::equals)
                .isPresent();
    }
}
