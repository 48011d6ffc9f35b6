package dev.heddle.dsl.lsp;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.CallSignature;
import dev.heddle.dsl.ide.Completion;
import dev.heddle.dsl.ide.EditedFile;
import dev.heddle.dsl.ide.Outline;
import dev.heddle.dsl.ide.Proposal;
import dev.heddle.dsl.ide.QuickFix;
import dev.heddle.dsl.ide.SemanticHighlight;
import dev.heddle.dsl.ide.TokenRole;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** The services' results as the protocol's. */
final class LspConversions {
    /** Only standard types, which every colour theme knows. In the order of the legend. */
    private static final Map<TokenRole, String> TOKEN_TYPES = new EnumMap<>(Map.of(
            TokenRole.KEYWORD,
            "keyword",
            TokenRole.PROPERTY,
            "property",
            TokenRole.ENTRY,
            "function",
            TokenRole.METRIC,
            "enumMember",
            TokenRole.PARAM,
            "variable",
            TokenRole.DECLARATION,
            "class",
            TokenRole.UNIT,
            "type",
            TokenRole.NUMBER,
            "number",
            TokenRole.STRING,
            "string",
            TokenRole.COMMENT,
            "comment"));

    static final List<String> LEGEND = List.copyOf(TOKEN_TYPES.values());

    private static final Map<String, SymbolKind> SYMBOLS = Map.ofEntries(
            Map.entry("param", SymbolKind.Variable),
            Map.entry("fabric", SymbolKind.Class),
            Map.entry("qos", SymbolKind.Struct),
            Map.entry("policy", SymbolKind.Struct),
            Map.entry("partition", SymbolKind.Namespace),
            Map.entry("application", SymbolKind.EnumMember),
            Map.entry("parts", SymbolKind.Struct),
            Map.entry("adapter", SymbolKind.Field),
            Map.entry("transceiver", SymbolKind.Field),
            Map.entry("cable", SymbolKind.Field),
            Map.entry("rack", SymbolKind.Field),
            Map.entry("faults", SymbolKind.Event),
            Map.entry("experiment", SymbolKind.Function),
            Map.entry("layout", SymbolKind.Function),
            Map.entry("queue", SymbolKind.Function),
            Map.entry("switch", SymbolKind.Field),
            Map.entry("host", SymbolKind.Field),
            Map.entry("lane", SymbolKind.EnumMember),
            Map.entry("level", SymbolKind.EnumMember),
            Map.entry("traffic", SymbolKind.Method),
            Map.entry("job", SymbolKind.Method));

    private LspConversions() {}

    static List<CompletionItem> items(Completion completion, ClientFeatures client) {
        boolean snippets = client.takesSnippets();
        List<CompletionItem> items = new ArrayList<>();
        for (Proposal proposal : completion.proposals()) {
            CompletionItem item = new CompletionItem(proposal.label());
            item.setKind(
                    switch (proposal.role()) {
                        case KEYWORD -> CompletionItemKind.Keyword;
                        case PROPERTY, METRIC -> CompletionItemKind.Property;
                        case ENTRY -> CompletionItemKind.Function;
                        case PARAM -> CompletionItemKind.Variable;
                        case UNIT -> CompletionItemKind.Unit;
                        default -> CompletionItemKind.Reference;
                    });
            item.setDocumentation(client.completionText(proposal.explanation()));
            item.setSortText(String.format(Locale.ROOT, "%05d", items.size()));
            item.setInsertTextFormat(snippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText);
            item.setTextEdit(Either.forLeft(new TextEdit(
                    LspRanges.of(completion.replaced()), snippets ? proposal.snippet() : proposal.plainText())));
            items.add(item);
        }
        return items;
    }

    static SignatureHelp help(CallSignature signature, ClientFeatures client) {
        SignatureInformation information = new SignatureInformation(signature.label());
        information.setDocumentation(
                client.signatureText(signature.entry().summary().replace("*", "\\*")));
        information.setParameters(signature.entry().arguments().parameters().stream()
                .map(argument -> {
                    ParameterInformation parameter = new ParameterInformation(argument.name());
                    parameter.setDocumentation(client.signatureText(Explanations.of(argument)));
                    return parameter;
                })
                .toList());
        return new SignatureHelp(List.of(information), 0, signature.active());
    }

    static List<DocumentSymbol> outline(List<Outline> entries, ClientFeatures client) {
        return entries.stream()
                .map(entry -> new DocumentSymbol(
                        entry.name().text(),
                        client.known(SYMBOLS.getOrDefault(entry.keyword(), SymbolKind.Constant)),
                        LspRanges.of(entry.place()),
                        LspRanges.of(entry.name().place()),
                        entry.keyword(),
                        outline(entry.parts(), client)))
                .toList();
    }

    /** An outline as a list, in which each symbol names the one that holds it. */
    @SuppressWarnings("deprecation") // The form is old, as are the clients that need it.
    static Stream<SymbolInformation> flatten(List<DocumentSymbol> outline, String uri, @Nullable String holder) {
        return outline.stream()
                .flatMap(symbol -> Stream.concat(
                        Stream.of(new SymbolInformation(
                                symbol.getName(), symbol.getKind(), new Location(uri, symbol.getRange()), holder)),
                        flatten(symbol.getChildren(), uri, symbol.getName())));
    }

    /** Statements and comments of several lines. A closing bracket stays in view. */
    static List<FoldingRange> folds(EditedFile edited) {
        Stream<FoldingRange> statements = edited.root()
                .descendants()
                .map(Statement::place)
                .map(place -> new FoldingRange(place.line() - 1, place.end().line() - 2));
        Stream<FoldingRange> comments = edited.comments().map(place -> {
            FoldingRange fold = new FoldingRange(place.line() - 1, place.end().line() - 1);
            fold.setKind("comment");
            return fold;
        });
        return Stream.concat(statements, comments)
                .filter(fold -> fold.getEndLine() > fold.getStartLine())
                .toList();
    }

    static SemanticTokens tokens(EditedFile edited) {
        List<Integer> data = new ArrayList<>();
        SourceLocation last = edited.source().place(0, 0);
        for (SemanticHighlight colouring : SemanticHighlight.of(edited)) {
            SourceLocation place = colouring.place();
            data.addAll(List.of(
                    place.line() - last.line(),
                    place.column() - (place.line() == last.line() ? last.column() : 1),
                    place.length(),
                    LEGEND.indexOf(TOKEN_TYPES.get(colouring.role())),
                    0));
            last = place;
        }
        return new SemanticTokens(data);
    }

    static List<CodeLens> lenses(EditedFile edited, String uri) {
        return edited.studies()
                .map(name -> new CodeLens(
                        LspRanges.of(name.place()),
                        new Command("Run", HeddleWorkspaceService.RUN, List.of(uri, name.text())),
                        null))
                .toList();
    }

    static Stream<CodeAction> actions(EditedFile edited, String uri, org.eclipse.lsp4j.Diagnostic diagnostic) {
        if (diagnostic.getCode() == null || !diagnostic.getMessage().isLeft()) {
            return Stream.empty();
        }
        return QuickFix.of(
                        edited,
                        diagnostic.getCode().get().toString(),
                        LspRanges.place(edited.source(), diagnostic.getRange()),
                        diagnostic.getMessage().getLeft())
                .stream()
                .map(fix -> {
                    CodeAction action = new CodeAction(fix.title());
                    action.setKind(CodeActionKind.QuickFix);
                    action.setDiagnostics(List.of(diagnostic));
                    action.setEdit(new WorkspaceEdit(Map.of(
                            uri,
                            fix.edits().stream()
                                    .map(edit -> new TextEdit(LspRanges.of(edit.place()), edit.text()))
                                    .toList())));
                    return action;
                });
    }
}
