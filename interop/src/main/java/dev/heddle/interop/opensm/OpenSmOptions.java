package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of an opensm.conf as OpenSM takes them: a key, white space and a value; the last of a key wins. */
final class OpenSmOptions {
    static final List<String> PREFIXES = List.of("qos_ca_", "qos_swe_", "qos_sw0_", "qos_rtr_");
    static final String GENERAL = "qos_";
    static final List<String> SUFFIXES = List.of("max_vls", "high_limit", "vlarb_high", "vlarb_low", "sl2vl");

    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern LINE = Pattern.compile("([^ \\t]+)[ \\t]*+(.*)", Pattern.DOTALL);

    private final SourceText source;
    private final boolean marked;
    private final List<Option> all;
    private final Map<String, Option> last = new HashMap<>();

    /** The value is without a comment and outer quotes. */
    record Option(SourceLocation key, SourceLocation value) {
        String name() {
            return key.text();
        }

        String text() {
            return value.text();
        }

        long number() {
            return OpenSmNumbers.first(text());
        }

        /** Where a finding about the value stands. */
        SourceLocation place() {
            return value.length() == 0 ? key : value;
        }

        /** Whether it has the value that OpenSM's template gives to what is not set. */
        boolean isUnset() {
            return text().equals("(null)")
                    || (name().endsWith("_high_limit") && number() < 0)
                    || (name().endsWith("_max_vls") && text().equals("0"));
        }
    }

    OpenSmOptions(Path file) throws IOException {
        String text = TextFiles.readWithMark(file, MAX_BYTES);
        marked = text.startsWith("\uFEFF");
        source = new SourceText(file.toString(), text.substring(marked ? 1 : 0));
        all = source.lines()
                .filter(line -> !line.text().startsWith("#"))
                .map(OpenSmOptions::option)
                .toList();
        all.forEach(option -> last.put(option.name(), option));
    }

    private static Option option(SourceLocation line) {
        Matcher parts = LINE.matcher(line.text().split("#", 2)[0].stripTrailing());
        if (!parts.matches()) {
            return new Option(line, line.end());
        }
        int quotes = parts.group(2).matches("(?s)([\"']).*\\1") ? 1 : 0;
        return new Option(line.part(0, parts.end(1)), line.part(parts.start(2) + quotes, parts.end(2) - quotes));
    }

    /** The option that a byte-order mark stands right before. */
    Optional<Option> afterMark() {
        return all.stream()
                .limit(1)
                .filter(option -> marked && option.key().line() == 1)
                .findFirst();
    }

    SourceLocation start() {
        return source.place(0, 0);
    }

    List<Option> all() {
        return all;
    }

    boolean counts(Option option) {
        return option.equals(last.get(option.name()));
    }

    Optional<Option> find(String key) {
        return Optional.ofNullable(last.get(key)).filter(option -> !option.isUnset());
    }

    /** Each setting resolves on its own: the specific prefix, then the general one. */
    Optional<Option> resolve(String prefix, String suffix) {
        return find(prefix + suffix).or(() -> find(GENERAL + suffix));
    }

    /** The settings under the given prefixes. */
    Stream<Option> under(String... prefixes) {
        return Stream.of(prefixes)
                .flatMap(prefix -> SUFFIXES.stream().flatMap(suffix -> find(prefix + suffix).stream()));
    }

    boolean isQosOn() {
        return find("qos").filter(option -> option.text().equals("TRUE")).isPresent();
    }

    /** The first that would decide a port's tables or map. */
    Optional<Option> firstQosSetting() {
        return under(Stream.concat(Stream.of(GENERAL), PREFIXES.stream()).toArray(String[]::new))
                .min(Comparator.comparingInt(option -> option.key().offset()));
    }
}
