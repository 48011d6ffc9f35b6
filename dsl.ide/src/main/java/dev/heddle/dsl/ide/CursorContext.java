package dev.heddle.dsl.ide;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.dsl.manual.CatalogIndex;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.StatementKeywords;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.fault.FaultSchema;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Dimension;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A place between tokens, with what the catalog expects there.
 *
 * @param block the innermost one around it
 * @param before the tokens of the statement that it continues; none if it can only begin one
 */
record CursorContext(EditedFile edited, Statement block, List<Token> before) {
    static final Set<String> RELATIONS = Set.of("<", "<=", ">", ">=", "==", "!=");

    /** An open bracket. In a call, the keys are those of the arguments so far, and the parameter is the present one's. */
    static final class Frame {
        Optional<Parameter<?>> parameter;
        final Optional<CatalogEntry<?>> call;
        final List<String> keys = new ArrayList<>();
        int position;
        boolean named;

        private Frame(Optional<Parameter<?>> parameter, Optional<CatalogEntry<?>> call) {
            this.parameter = parameter;
            this.call = call;
            call.ifPresent(entry -> expectPositional());
        }

        private List<Parameter<?>> arguments() {
            return call.map(entry -> entry.arguments().parameters()).orElse(List.of());
        }

        private void expectPositional() {
            parameter = named
                    ? Optional.empty()
                    : arguments().stream()
                            .skip(call.orElseThrow().variadic() ? 0 : position)
                            .findFirst();
        }

        private void nextArgument() {
            parameter.ifPresent(given -> keys.add(given.name()));
            position++;
            expectPositional();
        }

        private void name(String key) {
            named = true;
            parameter = arguments().stream()
                    .filter(argument -> argument.name().equals(key))
                    .findFirst();
        }
    }

    static CursorContext at(EditedFile edited, int offset) {
        Statement block = edited.root().blockAt(offset);
        List<Token> before = block.body().stream()
                .filter(statement -> statement.first().start() < offset)
                .reduce((first, second) -> second)
                .filter(statement -> !statement.hasBlock() || offset < statement.bodyStart())
                .map(statement -> statement.head().stream()
                        .filter(token -> token.start() < offset)
                        .toList())
                .orElse(List.of());
        CursorContext cursor = new CursorContext(edited, block, before);
        boolean ended = !before.isEmpty()
                && !Statement.mustGoOn(before)
                && cursor.last().linesBefore(offset) > 0
                && !cursor.isInBrackets();
        return ended ? new CursorContext(edited, block, List.of()) : cursor;
    }

    Token last() {
        return before.get(before.size() - 1);
    }

    boolean has(String token) {
        return before.stream().anyMatch(earlier -> earlier.is(token));
    }

    boolean isSetting() {
        return before.size() > 1 && before.get(1).is("=");
    }

    /** Empty in a setting. */
    String keyword() {
        return before.isEmpty() || isSetting()
                ? StatementKeywords.TOP
                : before.get(0).text();
    }

    boolean isInBrackets() {
        return before.stream().filter(token -> token.opensBracket()).count()
                > before.stream().filter(token -> token.closesBracket()).count();
    }

    boolean isOfMetrics() {
        return keyword().equals("expect") && RELATIONS.stream().noneMatch(this::has);
    }

    Dimension clock() {
        return edited.clock(block);
    }

    /** The brackets that are open, innermost first, and last the statement itself. */
    Deque<Frame> frames() {
        Deque<Frame> frames = new ArrayDeque<>(List.of(new Frame(ofStatement(), Optional.empty())));
        for (int i = 1; i < before.size(); i++) {
            Token token = before.get(i);
            Frame frame = frames.element();
            if (token.opensBracket()) {
                frames.push(open(frame, before.get(i - 1), token));
            } else if (token.closesBracket() && frames.size() > 1) {
                frames.pop();
            } else if (token.is(",") && frame.call.isPresent()) {
                frame.nextArgument();
            } else if (token.is("=") && frame.call.isPresent()) {
                frame.name(before.get(i - 1).text());
            }
        }
        return frames;
    }

    private static Frame open(Frame outer, Token before, Token bracket) {
        if (!before.isWord() || StatementKeywords.CONTINUING.contains(before.text())) {
            return new Frame(outer.parameter, Optional.empty());
        }
        return new Frame(
                Optional.empty(),
                bracket.is("(")
                        ? entries(outer)
                                .filter(entry -> before.is(entry.name()))
                                .findFirst()
                        : Optional.empty());
    }

    private static Stream<CatalogEntry<?>> entries(Frame frame) {
        return frame.parameter
                .<Stream<CatalogEntry<?>>>map(
                        parameter -> parameter.type().entries().stream().map(entry -> entry))
                .orElseGet(CatalogIndex.entries()::stream);
    }

    /** Those that fit here or, where anything may, all. */
    Stream<CatalogEntry<?>> entries() {
        return entries(frames().element());
    }

    /** What the value here is for. The second half of a pair is only ever a plain number. */
    Optional<Parameter<?>> parameter() {
        boolean inPair = before.size() > 1
                && (last().is(":")
                        || (last().kind() == Token.Kind.NUMBER
                                && before.get(before.size() - 2).is(":")));
        return inPair ? Optional.empty() : frames().element().parameter;
    }

    Optional<Parameter<?>> property(String key) {
        return edited.properties(block).stream()
                .filter(property -> property.name().equals(key))
                .findFirst();
    }

    private Optional<Parameter<?>> ofStatement() {
        return switch (keyword()) {
            case StatementKeywords.TOP -> isSetting() ? property(before.get(0).text()) : Optional.empty();
            case "threshold" -> Optional.of(QosSchema.POLICY);
            case "link" -> Optional.of(WiredTopology.LEFT);
            case "at" ->
                Optional.of(
                        has("to")
                                ? FaultSchema.TO
                                : StatementKeywords.ACTIONS.stream().anyMatch(this::has)
                                        ? FaultSchema.NODES
                                        : FaultSchema.TIME);
            case "param", "sweep" -> use().flatMap(CursorContext::parameter);
            default -> Optional.empty();
        };
    }

    /** In a param or a sweep: where the param is first given as a whole value, which tells what it is for. */
    Optional<CursorContext> use() {
        if (before.size() < 2 || !List.of("param", "sweep").contains(keyword())) {
            return Optional.empty();
        }
        return edited.root()
                .descendants()
                .filter(statement ->
                        statement.isSetting() || statement.keyword().equals("threshold"))
                .flatMap(statement -> IntStream.range(2, statement.head().size())
                        .filter(i ->
                                statement.head().get(i).is(before.get(1).text()) && isWholeValue(statement.head(), i))
                        .mapToObj(statement.head()::get))
                .findFirst()
                .map(token -> at(edited, token.start()));
    }

    private static boolean isWholeValue(List<Token> head, int index) {
        return List.of("=", "(", ",").contains(head.get(index - 1).text())
                && (index + 1 == head.size()
                        || head.get(index + 1).is(",")
                        || head.get(index + 1).is(")"));
    }
}
