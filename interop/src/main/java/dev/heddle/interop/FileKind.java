package dev.heddle.interop;

import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.value.TerminalText;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an input file holds. The first kind that has one of the file's lines is the file's. */
public enum FileKind {
    MODEL("a model", "", "(fabric|experiment|layout|queue|faults|policy) [^=]*\\{"),
    SLURM_TOPOLOGY("Slurm's topology", "`heddle check` reads it", "SwitchName ?="),
    OPENSM_OPTIONS(
            "OpenSM's options",
            "`heddle check` and `heddle import opensm` read it",
            "qos[ =]+(true|false)\\b|(qos_\\w*(vls|limit|vlarb_high|vlarb_low|sl2vl|file)|routing_engine|max_op_vls|lmc"
                    + "|sm_priority|sm_sl|subnet_prefix|subnet_timeout|sweep_interval|packet_life_time|log_file"
                    + "|(leaf_)?(head_of_queue_lifetime|vl_stall_count)|congestion_control|root_guid_file)[ =]"),
    QOS_POLICY(
            "OpenSM's QoS policy",
            "`heddle check` and `heddle import opensm` read it",
            "(qos-(ulps|levels|setup|match-rules)|port-groups)\\b"),
    PARTITIONS(
            "OpenSM's partitions",
            "`heddle check` and `heddle import opensm` read it",
            "[\\w.-]* ?= ?(0x\\p{XDigit}+|\\d+) ?(, ?[a-z][^:;]*)?:(?!\\d+\\b)|[\\w.,= -]+: ?(ALL|SELF)\\w* ?[=,;]"),
    TORUS("OpenSM's description of a torus", "Heddle does not model the engine torus-2QoS", "[xyz][pm]_link 0x"),
    SLURM_OTHER(
            "settings of Slurm",
            "of Slurm's files, Heddle reads only a topology.conf of `SwitchName` lines",
            "(BlockName|BlockSizes|RingName|ClusterName|SlurmctldHost|NodeName|PartitionName) ?=|- topology:"),
    FORWARDING_TABLES(
            "forwarding tables",
            "check a model whose fabric has `routing = tables(\"%s\")`",
            "Unicast lids |\\w*dump_ucast_routes:"),
    DUMP(
            "a dump of ibnetdiscover",
            "make a model with `heddle import ibnetdiscover %s`",
            "(switch|ca)guid=0x|(Switch|H?ca) ?\\d+ ?\"|(SW|CA) \\d+ \\d+ 0x|DR path "),
    BOOKSIM(
            "a configuration of BookSim",
            "make a model with `heddle import booksim %s`",
            "(topology|routing_function|num_vcs|injection_rate) ?= ?[\\w.]+ ?;"),
    ANYNET(
            "an anynet listing of BookSim",
            "use `heddle import booksim` on the configuration that names it",
            "(router|node) \\d+ (router|node) \\d"),
    DIMACS("a DIMACS graph", "make a model with `heddle import dimacs %s`", "p (edges?|col) \\d"),
    EDGES(
            "a list of edges",
            "make a model with `heddle import edges %s`",
            "(\\d+[ ,;]\\d+|\\d+,\\d+ \\d+,\\d+)( \\{})?$"),
    TRACE(
            "a trace",
            "check a model whose traffic has `trace = \"%s\"`",
            "\\d[\\d.e+]*([ ,;]+[\\w.+:\\[\\]]+){2}[ ,;]+\\d[\\d.e+]*$|(?=.*\\btime\\b)(?=.*\\bsource\\b).*\\bdestination\\b"),
    GUIDS("a list of GUIDs", "Heddle checks no such list by itself", "0x\\p{XDigit}{6,16}( \".*\")?$");

    private static final int LINES_SEEN = 2000;
    private static final int CHARACTERS_SEEN = 300;

    /** A declaration, after any comments. Only {@code qos} also begins a line of another file. */
    private static final Pattern MODEL_START = Pattern.compile(
            "(?:[\\s\\u00A0]++|//.*+|/\\*(?s:.*?)\\*/)*+"
                    + "(?:(?:import|param|fabric|policy|parts|faults|experiment|layout|queue|suppress)\\b(?!\\s*[=,:])|qos\\s++\\^?\\w++\\s*+(?:\\{|/[/*]))");

    private final String contents;
    private final String advice;
    private final Pattern line;

    FileKind(String contents, String advice, String line) {
        this.contents = contents;
        this.advice = advice;
        this.line = Pattern.compile(line, Pattern.CASE_INSENSITIVE);
    }

    /**
     * The name decides for a {@code .fabric} or {@code .json} file, and where the contents tell nothing. A copy such as
     * {@code opensm.conf.old} counts too. A pipe can be read only once, so it is not looked into.
     */
    public static FileKind of(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        if (name.endsWith(ModelLoader.EXTENSION) || ModelInput.isConfiguration(file)) {
            return MODEL;
        }
        FileKind byName = name.startsWith("partitions.conf")
                ? PARTITIONS
                : name.startsWith("qos-policy.conf")
                        ? QOS_POLICY
                        : name.matches("(?s).*\\.conf(\\.\\w+)?") ? OPENSM_OPTIONS : MODEL;
        try {
            return Files.isRegularFile(file)
                    ? of(TextFiles.read(file, TextFiles.MAX_BYTES)).orElse(byName)
                    : byName;
        } catch (IOException e) {
            // The reader of that kind says what is wrong.
            return byName;
        }
    }

    private static Optional<FileKind> of(String text) {
        if (MODEL_START.matcher(text).lookingAt()) {
            return Optional.of(MODEL);
        }
        List<String> lines = text.lines()
                .map(line -> TerminalText.words(line.substring(0, Math.min(line.length(), CHARACTERS_SEEN))
                        .split("#|//", 2)[0]))
                .filter(line -> !line.isEmpty())
                .limit(LINES_SEEN)
                .toList();
        return Stream.of(values())
                .filter(kind ->
                        lines.stream().anyMatch(line -> kind.line.matcher(line).lookingAt()))
                .findFirst();
    }

    /** Whether {@code check} has rules for it. */
    boolean isChecked() {
        return this == MODEL || this == SLURM_TOPOLOGY || isOfOpenSm();
    }

    boolean isOfOpenSm() {
        return this == OPENSM_OPTIONS || this == PARTITIONS || this == QOS_POLICY;
    }

    String contents() {
        return contents;
    }

    /** What to do with such a file. */
    String advice(Path file) {
        return advice.replace("%s", file.toString());
    }

    /** Refuses another program's file where a model is needed, with advice in place of a syntax error. */
    public static Path requireModel(Path file) {
        FileKind kind = of(file);
        if (kind != MODEL && Files.exists(file)) {
            throw new UsageException(file + " holds " + kind.contents + ", not a model", kind.advice(file));
        }
        return file;
    }
}
