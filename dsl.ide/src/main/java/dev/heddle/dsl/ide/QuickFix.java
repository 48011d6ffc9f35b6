package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An edit that mends a finding. Most are the very text that the finding's hint proposes. */
public record QuickFix(String title, List<Edit> edits) {
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

    public record Edit(SourceLocation place, String text) {}

    /** The message includes the hint. */
    public static List<QuickFix> of(EditedFile edited, String rule, SourceLocation place, String message) {
        List<String> proposed = QUOTED.matcher(message.substring(message.indexOf("; ") + 1))
                .results()
                .map(found -> found.group(1))
                .toList();
        if (proposed.isEmpty() || place.text().startsWith("import")) {
            return List.of();
        }
        String last = proposed.get(proposed.size() - 1);
        if (message.contains("did you mean `")) {
            return List.of(replace(wordAt(edited, place, last), last));
        }
        if (rule.equals(Rule.MISSING_UNIT.toString()) && place.text().matches("[\\d.eE+-]+")) {
            return proposed.stream().map(quantity -> replace(place, quantity)).toList();
        }
        Statement block = edited.root().blockAt(place.offset());
        if (rule.equals(Rule.UNSERVED_LANE.toString())) {
            return tableEntry(block, last);
        }
        if (rule.equals(Rule.BUFFER_TOO_SMALL.toString())) {
            return buffer(edited, place, last.replaceAll("^.*= | }$", "")).stream()
                    .toList();
        }
        return List.of();
    }

    /** A finding about a call or a selection covers its brackets too, which stay. */
    private static SourceLocation wordAt(EditedFile edited, SourceLocation place, String proposed) {
        Matcher word = Pattern.compile("[\\w.]+(?=\\s*[(\\[])").matcher(place.text());
        return word.lookingAt() && proposed.matches("[\\w.]+")
                ? edited.source().place(place.offset(), word.end())
                : place;
    }

    private static QuickFix replace(SourceLocation place, String text) {
        return new QuickFix("Change to `" + text + "`", List.of(new Edit(place, text)));
    }

    private static List<QuickFix> tableEntry(Statement qos, String proposed) {
        if (!qos.keyword().equals("qos")) {
            return List.of();
        }
        if (qos.all("arbitration").findAny().isEmpty()) {
            return List.of(new QuickFix("Add `" + proposed + "`", List.of(append(qos, proposed))));
        }
        String lane = proposed.substring(0, proposed.indexOf(':') + 1);
        List<Statement> lacking = qos.all("arbitration")
                .filter(Statement::hasBlock)
                .filter(tables -> !Pattern.compile("\\b" + Pattern.quote(lane) + "\\s*0*[1-9]")
                        .matcher(tables.place().text())
                        .find())
                .toList();
        return Stream.of("low", "high")
                .map(table -> new QuickFix(
                        "Add `%s` to the %s table".formatted(proposed, table),
                        lacking.stream()
                                .flatMap(tables -> addTo(tables, table, proposed).stream())
                                .toList()))
                .filter(fix -> !fix.edits().isEmpty())
                .toList();
    }

    /** Empty if the table is not written as a list. */
    private static Optional<Edit> addTo(Statement tables, String table, String entry) {
        Optional<List<Token>> written = tables.setting(table).map(setting -> setting.head());
        if (written.isEmpty()) {
            return Optional.of(append(tables, table + " = [" + entry + "]"));
        }
        List<Token> tokens = written.get();
        Token lastInside = tokens.get(tokens.size() - 2);
        return Optional.of(new Edit(
                        lastInside.place().end(), (lastInside.is("[") ? "" : lastInside.is(",") ? " " : ", ") + entry))
                .filter(any ->
                        tokens.get(tokens.size() - 1).is("]") && tokens.get(2).is("["));
    }

    private static Optional<QuickFix> buffer(EditedFile edited, SourceLocation place, String size) {
        String setting = "buffer = " + size;
        return edited.root()
                .all("fabric")
                .filter(fabric -> fabric.hasBlock()
                        && fabric.place().offset() <= place.offset()
                        && place.offset() < fabric.bodyEnd())
                .findFirst()
                .map(fabric -> fabric.all("switches")
                        .filter(Statement::hasBlock)
                        .findFirst()
                        .map(switches -> switches.setting("buffer")
                                .map(old -> new Edit(old.place(), setting))
                                .orElseGet(() -> append(switches, setting)))
                        .orElseGet(() -> append(fabric, "switches { " + setting + " }")))
                .map(edit -> new QuickFix("Set `" + setting + "`", List.of(edit)));
    }

    /** As a block's last statement, on a line of its own if the block's end has one. */
    private static Edit append(Statement block, String statement) {
        SourceText source = block.first().place().source();
        SourceLocation brace = source.place(block.bodyEnd(), 0);
        int lineStart = source.startOf(brace.line());
        String indent = source.text().substring(lineStart, brace.offset());
        return indent.isBlank()
                ? new Edit(
                        source.place(lineStart, 0),
                        indent + "  " + statement + (source.text().contains("\r\n") ? "\r\n" : "\n"))
                : new Edit(brace, " " + statement + " ");
    }
}
