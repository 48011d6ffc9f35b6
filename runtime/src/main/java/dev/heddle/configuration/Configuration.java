package dev.heddle.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.fault.FaultSchema;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Dimension;
import dev.heddle.value.Json;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import dev.heddle.value.ValueJson;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Everything that one study needs at one sweep point, checked against the catalog. Defaults are written out and files
 * attached, so it means the same wherever and whenever it is run.
 */
public record Configuration(Settings settings) {
    /** Of configurations and of results. */
    public static final int FORMAT_VERSION = 1;

    public static final Parameter<Integer> VERSION = Parameter.required(
            "format_version", QuantityTypes.count(FORMAT_VERSION, FORMAT_VERSION), "The format of this file.");
    public static final Parameter<Block> PARAMS = Parameter.of(
            "params",
            ValueTypes.exactly(Block.class, "a block"),
            Block.of(),
            "The params that the study read, as a record of this point.");
    public static final Parameter<Settings> FABRIC =
            Parameter.required("fabric", FabricSchema.SCHEMA, "The fabric under study.");
    public static final Parameter<Settings> EXPERIMENT =
            Parameter.required("experiment", ExperimentSchema.SCHEMA, "The study.");

    public static final Parameter<Settings> FAULTS =
            Parameter.optional("faults", FaultSchema.SCHEMA, "The schedule that the experiment names.");
    public static final Parameter<Settings> QUEUE =
            Parameter.required("queue", StudySchema.QUEUE, "The study, in place of a fabric and an experiment.");

    public static final Parameter<Settings> LAYOUT = Parameter.optional(
            "layout", StudySchema.LAYOUT, "The layout that the experiment names or, without an experiment, the study.");

    private static final Schema OF_EXPERIMENT =
            Schema.of("a configuration", VERSION, PARAMS, FABRIC, LAYOUT, FAULTS, EXPERIMENT);
    private static final Schema OF_LAYOUT = Schema.of("a configuration", VERSION, PARAMS, FABRIC, LAYOUT);
    private static final Schema OF_FABRIC = Schema.of("a configuration", FABRIC, FAULTS);
    private static final Schema OF_QUEUE = Schema.of("a configuration", VERSION, PARAMS, QUEUE);
    private static final int HASH_BYTES = 8;

    /** Checks a lowered or parsed value against the catalog. */
    public static Configuration conform(Value raw, TypeCheckContext.FileSource files, ProblemSite root) {
        boolean queue = raw.find(QUEUE.name()).isPresent();
        Dimension clock = queue ? Dimension.SCALAR : clock(raw);
        boolean layout = raw.find(LAYOUT.name()).isPresent()
                && raw.find(EXPERIMENT.name()).isEmpty();
        Schema schema = queue ? OF_QUEUE : layout ? OF_LAYOUT : OF_EXPERIMENT;
        Configuration configuration = new Configuration(
                schema.decode(new TypeCheckContext(root, "the configuration", clock, files).conform(schema, raw)));
        if (configuration.seed() + configuration.repeats() - 1 > QuantityTypes.MAX_SEED) {
            throw StudySchema.SEED
                    .in(StudySchema.SETTINGS.in(configuration.kind().in(root)))
                    .reject(Rule.OUT_OF_RANGE, "the seeds of the repeats go past " + QuantityTypes.MAX_SEED, "");
        }
        return configuration;
    }

    /** Checks the parts of a configuration that need no study: a fabric, and perhaps a schedule on it. */
    public static Settings conformFabric(Value raw, TypeCheckContext.FileSource files, ProblemSite root) {
        return OF_FABRIC.decode(
                new TypeCheckContext(root, "the configuration", clock(raw), files).conform(OF_FABRIC, raw));
    }

    private static Dimension clock(Value raw) {
        return raw.find(FABRIC.name()).map(FabricSchema::clock).orElse(Dimension.CYCLES);
    }

    /** Reads the JSON form. Files that it names without attaching them are looked for in the given folder. */
    public static Configuration parse(String json, Path folder, ProblemSite root) {
        try {
            JsonNode tree = Json.read(json);
            JsonNode version = tree.path(VERSION.name());
            if (!version.isNumber() || version.doubleValue() != FORMAT_VERSION) {
                throw root.reject(
                        Rule.FORMAT_VERSION,
                        version.isMissingNode()
                                ? "this is no configuration: it has no `format_version`"
                                : "this release reads format version %d, not %s".formatted(FORMAT_VERSION, version),
                        version.asInt() > FORMAT_VERSION
                                ? "use a newer release of Heddle"
                                : "write it with `heddle generate`");
            }
            if (tree.has("runs")) {
                throw root.reject(
                        Rule.FORMAT_VERSION,
                        "this file holds results, not a configuration",
                        "write one with `heddle generate`");
            }
            return conform(ValueJson.fromJson(tree), path -> folder.resolve(path.text()), root);
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            throw root.reject(
                    Rule.SYNTAX,
                    "this is not valid JSON"
                            + (place == null
                                    ? ""
                                    : " at line %d, column %d".formatted(place.getLineNr(), place.getColumnNr())),
                    e.getOriginalMessage().split("[(\\n]", 2)[0].strip());
        } catch (ArithmeticException e) {
            throw root.reject(Rule.OUT_OF_RANGE, String.valueOf(e.getMessage()), "");
        }
    }

    /** The start of any JSON document that Heddle writes. */
    public static ObjectNode versionedJson() {
        return Json.object().put(VERSION.name(), FORMAT_VERSION);
    }

    /** Reads such a document that is no configuration. The exception names the source. */
    public static JsonNode readVersioned(String text, String source) throws IOException {
        JsonNode document;
        try {
            document = Json.readDoubles(text);
        } catch (JsonProcessingException e) {
            throw new IOException("cannot read " + source + ": it is not valid JSON", e);
        }
        int version = document.path(VERSION.name()).asInt();
        if (version != FORMAT_VERSION) {
            throw new IOException("cannot read " + source + ": "
                    + (version > FORMAT_VERSION
                            ? "its format needs a newer release of Heddle"
                            : "it has no `format_version`"));
        }
        return document;
    }

    /** The same, holding the other's fabric if that is equal, so that the points of a sweep keep one copy. */
    public Configuration sharingFabricWith(Configuration other) {
        return other.settings
                .block()
                .find(FABRIC.name())
                .filter(fabric -> settings.block().find(FABRIC.name()).equals(Optional.of(fabric)))
                .map(fabric -> new Configuration(new Settings(settings.block().with(List.of(FABRIC.name()), fabric))))
                .orElse(this);
    }

    public String toJson() {
        return Json.write(ValueJson.toJson(settings.block()));
    }

    /** Names this configuration in results. */
    public String hash() {
        return hash(toJson());
    }

    /** For an experiment with a layout: names what would be built and how it is set up, whatever is then run on it. */
    public Optional<String> design() {
        return settings.find(LAYOUT)
                .filter(any -> !isLayout())
                .map(layout -> hash(Json.write(
                        ValueJson.toJson(Value.Sequence.of(settings.get(FABRIC).block(), layout.block())))));
    }

    /** The start of a text's SHA-256. */
    public static String hash(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    private Parameter<Settings> kind() {
        return settings.has(QUEUE) ? QUEUE : settings.has(EXPERIMENT) ? EXPERIMENT : LAYOUT;
    }

    public boolean isLayout() {
        return kind().equals(LAYOUT);
    }

    public String study() {
        return settings.get(kind()).get(StudySchema.NAME);
    }

    public List<Field> params() {
        return settings.get(PARAMS).fields();
    }

    public long seed() {
        return properties().find(StudySchema.SEED).orElse(1L);
    }

    public int repeats() {
        return properties().find(StudySchema.REPEAT).orElse(1);
    }

    /** One configuration for each seed that {@code repeat} asks for. */
    public List<Configuration> runs() {
        return isLayout()
                ? List.of(this)
                : IntStream.range(0, repeats())
                        .mapToObj(i -> with(StudySchema.SEED, seed() + i).with(StudySchema.REPEAT, 1))
                        .toList();
    }

    private Settings properties() {
        return settings.get(kind()).get(StudySchema.SETTINGS);
    }

    private Configuration with(Parameter<?> property, long value) {
        return new Configuration(new Settings(settings.block()
                .with(List.of(kind().name(), StudySchema.SETTINGS.name(), property.name()), Quantity.of(value))));
    }
}
