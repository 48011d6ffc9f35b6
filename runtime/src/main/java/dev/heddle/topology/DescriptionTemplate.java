package dev.heddle.topology;

import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * A node description with placeholders, such as {@code dgx-{i+1:02} mlx5_{port-1}}. The letters i to l are the indices of
 * an array. Each may have an offset, and a width that zeros fill. Braces around anything else are plain text.
 */
public final class DescriptionTemplate {
    public static final int MAX_LENGTH = 64;

    private static final String INDICES = "ijkl";
    private static final String PORT = "port";
    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\{([" + INDICES + "]|" + PORT + ") ?(?:([+-]) ?(\\d{1,6}))?(?::0([1-9]))?}");

    /** A placeholder counts as one character until it is filled. */
    static final ValueType<String> TYPE = ValueTypes.text(
            "(?>" + PLACEHOLDER.pattern() + "|\\P{Cc}){0," + MAX_LENGTH + "}",
            "up to " + MAX_LENGTH + " characters in quotes");

    private DescriptionTemplate() {}

    /** A switch has no port. A placeholder for what the node lacks stays as it is. */
    static String fill(String template, List<Integer> indices, OptionalInt port) {
        return PLACEHOLDER.matcher(template).replaceAll(placeholder -> {
            int dimension = INDICES.indexOf(placeholder.group(1));
            OptionalInt number = dimension < 0
                    ? port
                    : dimension < indices.size() ? OptionalInt.of(indices.get(dimension)) : OptionalInt.empty();
            if (number.isEmpty()) {
                return placeholder.group();
            }
            int offset =
                    placeholder.group(2) == null ? 0 : Integer.parseInt(placeholder.group(2) + placeholder.group(3));
            return String.format(
                    Locale.ROOT,
                    "%0" + Objects.requireNonNullElse(placeholder.group(4), "1") + "d",
                    number.getAsInt() + offset);
        });
    }
}
