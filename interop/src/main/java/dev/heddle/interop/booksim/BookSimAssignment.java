package dev.heddle.interop.booksim;

import dev.heddle.dsl.diagnostic.SourceLocation;
import java.util.ArrayList;
import java.util.List;

/**
 * A BookSim key with a value, or with a part of one.
 *
 * @param place of the value; for a default, the start of the file
 */
record BookSimAssignment(String key, String value, SourceLocation place) {
    BookSimAssignment with(String part) {
        return new BookSimAssignment(key, part, place);
    }

    /** The items of a brace list, or else the value alone. */
    List<BookSimAssignment> items() {
        return value.startsWith("{") && value.endsWith("}")
                ? split(value.substring(1, value.length() - 1))
                : List.of(this);
    }

    /** A list gives one item per traffic class, and its last goes on. */
    BookSimAssignment item(int index) {
        List<BookSimAssignment> items = items();
        return items.get(Math.min(index, items.size() - 1));
    }

    /** The name before any brackets. */
    String name() {
        return value.contains("(") ? value.substring(0, value.indexOf('(')) : value;
    }

    /** What stands in the brackets, read as a brace list. */
    List<BookSimAssignment> arguments() {
        String inside =
                value.contains("(") ? value.substring(value.indexOf('(') + 1).replaceFirst("\\)$", "") : "";
        return inside.isEmpty() ? List.of() : with(inside).items();
    }

    private List<BookSimAssignment> split(String list) {
        List<BookSimAssignment> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char c = list.charAt(i);
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            if (c == ',' && depth == 0) {
                items.add(with(list.substring(start, i)));
                start = i + 1;
            }
        }
        items.add(with(list.substring(start)));
        return items;
    }

    @Override
    public String toString() {
        return "`" + key + " = " + value + "`";
    }
}
