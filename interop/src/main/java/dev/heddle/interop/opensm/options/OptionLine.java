package dev.heddle.interop.opensm.options;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.value.TextFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What OpenSM takes for a line of its options: a key, white space and a value.
 *
 * @param value without a comment and outer quotes
 * @param isRest whether it is only the rest of a line that is too long
 */
public record OptionLine(SourceLocation key, SourceLocation value, boolean isRest) {
    /** OpenSM reads so many bytes at a time, the line feed included. */
    public static final int MAX_BYTES = 1022;

    private static final Pattern PARTS = Pattern.compile("[ \\t\\n]*+([^ \\t\\n]++)\\s*+(.*)", Pattern.DOTALL);

    /** In the file's order. Only a line feed ends a line, and a byte-order mark is a part of the first key. */
    static List<OptionLine> read(SourceText source) {
        List<OptionLine> lines = new ArrayList<>();
        String text = source.text();
        int start = 0;
        while (start < text.length()) {
            int end = endOfRead(text, start);
            parse(source.place(start, end - start), start > 0 && text.charAt(start - 1) != '\n')
                    .ifPresent(lines::add);
            start = end;
        }
        return lines;
    }

    private static int endOfRead(String text, int start) {
        int end = start;
        int bytes = 0;
        while (end < text.length() && bytes < MAX_BYTES && (end == start || text.charAt(end - 1) != '\n')) {
            String character = Character.toString(text.codePointAt(end));
            bytes += character.getBytes(StandardCharsets.UTF_8).length;
            end += character.length();
        }
        return end;
    }

    private static Optional<OptionLine> parse(SourceLocation line, boolean isRest) {
        String text = line.text().split("#", 2)[0];
        Matcher parts = PARTS.matcher(text);
        if (TextFiles.words(text).isEmpty() || !parts.matches()) {
            return Optional.empty();
        }
        String value = parts.group(2).replaceFirst("\\s++$", "");
        int quotes = value.matches("(?s)([\"']).*\\1") ? 1 : 0;
        int start = value.isEmpty() ? parts.end(1) : parts.start(2);
        return Optional.of(new OptionLine(
                line.part(parts.start(1), parts.end(1)),
                line.part(start + quotes, start + value.length() - quotes),
                isRest));
    }

    public String name() {
        return key.text();
    }

    public String text() {
        return value.text();
    }

    public long number() {
        return OpenSmNumbers.first(text());
    }

    /** Where a finding about the value stands. */
    public SourceLocation place() {
        return value.length() == 0 ? key : value;
    }

    /** The words of the value, which commas or white space part. */
    public Stream<SourceLocation> words() {
        return Pattern.compile("[^, \\t]+").matcher(text()).results().map(word -> value.part(word.start(), word.end()));
    }
}
