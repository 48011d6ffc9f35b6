package dev.heddle.interop.opensm.options;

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
import java.util.stream.Stream;

/** The options that an opensm.conf puts in force. Of the lines for a setting, the last that OpenSM does not drop wins. */
public final class OpenSmOptions {
    /** Those that every build of OpenSM knows. */
    public static final List<String> PREFIXES = List.of("qos_ca_", "qos_swe_", "qos_sw0_", "qos_rtr_");

    public static final String GENERAL = "qos_";
    public static final List<String> SUFFIXES = List.of("max_vls", "high_limit", "vlarb_high", "vlarb_low", "sl2vl");

    private static final int MAX_BYTES = 1 << 20;

    private final SourceText source;
    private final List<OptionLine> all;
    private final List<SourceLocation> nvidiaWords;
    private final Map<String, OptionLine> last = new HashMap<>();

    public OpenSmOptions(Path file) throws IOException {
        source = new SourceText(file.toString(), TextFiles.readWithMark(file, MAX_BYTES));
        all = OptionLine.read(source);
        nvidiaWords = all.stream()
                .flatMap(line -> line.name().equals("routing_engine")
                        ? line.words().filter(word -> NvidiaKeys.ENGINES.contains(word.text()))
                        : Stream.of(line.key()).filter(key -> NvidiaKeys.ALL.containsKey(key.text())))
                .toList();
        all.stream()
                .filter(line -> type(line.name())
                        .filter(type -> type.fault(line.text()).isEmpty())
                        .isPresent())
                .forEach(line -> last.put(setting(line), line));
    }

    public SourceLocation start() {
        return source.place(0, 0);
    }

    public List<OptionLine> all() {
        return all;
    }

    /** The keys and engines that only NVIDIA's OpenSM has. */
    public List<SourceLocation> nvidiaWords() {
        return nvidiaWords;
    }

    public boolean isForNvidia() {
        return !nvidiaWords.isEmpty();
    }

    private static Optional<OpenSmKeys.Key> key(String name) {
        return Optional.ofNullable(OpenSmKeys.ALL.get(name)).or(() -> Optional.ofNullable(NvidiaKeys.ALL.get(name)));
    }

    /** Empty for a key that no OpenSM knows. */
    public Optional<OptionType> type(String key) {
        return isForNvidia() && NvidiaKeys.WIDENED.contains(key)
                ? Optional.of(OptionType.TEXT)
                : key(key).map(OpenSmKeys.Key::type);
    }

    public String setting(OptionLine line) {
        return setting(line.name(), line.text());
    }

    /** What a line sets: its key, followed by the service level if the key has a value for each. */
    public String setting(String key, String value) {
        return type(key).filter(OptionType::isPerLevel).isPresent() ? key + " " + OptionType.level(value) : key;
    }

    /** The line that wins. */
    public Optional<OptionLine> line(String setting) {
        return Optional.ofNullable(last.get(setting));
    }

    /** The value once the file is read, before OpenSM corrects it. Empty for the default of a path. */
    Optional<String> loaded(String setting) {
        String name = setting.split(" ", 2)[0];
        return line(setting)
                .map(OptionLine::text)
                .or(() -> Optional.ofNullable(NvidiaKeys.DEFAULTS.get(name)).filter(any -> isForNvidia()))
                .flatMap(text -> type(name).map(type -> type.value(text)))
                .or(() -> key(name).flatMap(OpenSmKeys.Key::fallback));
    }

    public Optional<String> inForce(String setting) {
        return OptionCorrection.of(setting, this).map(OptionCorrection::value).or(() -> loaded(setting));
    }

    public long number(String key) {
        return OpenSmNumbers.first(inForce(key).orElse(""));
    }

    /** For a hint: the value that a faulty line leaves in force. */
    public String outcome(String setting) {
        return inForce(setting)
                .map(value -> "OpenSM goes on with `" + setting + " " + value + "`")
                .orElse("OpenSM keeps its default");
    }

    /** The line that wins, unless it leaves the key unset. */
    public Optional<OptionLine> find(String key) {
        String unset = key.endsWith("_high_limit") ? "-1" : key.endsWith("_max_vls") ? "0" : OptionType.UNSET;
        return line(key).filter(line -> !inForce(key).equals(Optional.of(unset)));
    }

    /** Each setting resolves on its own, from the most specific prefix to the general one. */
    public Optional<OptionLine> resolve(PortKind kind, String suffix) {
        return kind.prefixes().flatMap(prefix -> find(prefix + suffix).stream()).findFirst();
    }

    /** The settings under a prefix. */
    public Stream<OptionLine> under(String prefix) {
        return SUFFIXES.stream().flatMap(suffix -> find(prefix + suffix).stream());
    }

    public boolean isQosOn() {
        return inForce("qos").equals(Optional.of("TRUE"));
    }

    /** Whether QoS is on, or has settings for when it is. */
    public boolean hasQos() {
        return isQosOn() || !qosSettings().isEmpty();
    }

    /** All that would decide a port's tables or map, in the file's order. */
    public List<OptionLine> qosSettings() {
        return Stream.concat(Stream.of(GENERAL), Stream.of(PortKind.values()).map(PortKind::prefix))
                .flatMap(this::under)
                .sorted(Comparator.comparingInt(line -> line.key().offset()))
                .toList();
    }
}
