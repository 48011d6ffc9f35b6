package dev.heddle.interop.common;

import dev.heddle.value.Value;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.xtext.util.Strings;

/** What the Xtend templates of all importers and exporters need. */
public final class Templates {
    private Templates() {}

    /** The finished text. Templates end lines as the platform does, and Heddle's files are the same on all. */
    public static String text(CharSequence template) {
        return Strings.toUnixLineSeparator(template);
    }

    /** A line break in a user's text must not end the comment that it stands in. */
    public static String oneLine(Object text) {
        return text.toString().replaceAll("\\R", " ");
    }

    /** The settings of a model's statement, for the end of its line. */
    public static String inline(List<Value.Field> settings) {
        return settings.isEmpty()
                ? ""
                : settings.stream().map(Value.Field::toString).collect(Collectors.joining("  ", " { ", " }"));
    }
}
