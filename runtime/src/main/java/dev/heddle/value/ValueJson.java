package dev.heddle.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.value.Value.Attachment;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Flag;
import dev.heddle.value.Value.Pair;
import dev.heddle.value.Value.Selection;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import dev.heddle.value.Value.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Values as JSON, both ways without loss. Quantities and names are strings; whatever else JSON lacks is an object
 * marked by a key that starts with {@code $}, which no name in a model can.
 */
public final class ValueJson {
    private static final String CALL = "$call";
    private static final String POSITIONAL = "$positional";
    private static final String TEXT = "$text";
    private static final String PAIR = "$pair";
    private static final String SELECT = "$select";
    private static final String INDICES = "indices";
    private static final String INNER = "inner";
    private static final String FILE = "$file";
    private static final String CONTENTS = "contents";
    private static final Pattern QUANTITY = Pattern.compile("(-?\\d{1,40}(?:\\.\\d{1,70})?) ?(\\S+)");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private ValueJson() {}

    public static JsonNode toJson(Value value) {
        if (value instanceof Quantity quantity) {
            return quantity.unit() == Unit.NONE
                    ? NODES.numberNode(quantity.amount())
                    : NODES.textNode(quantity.toString());
        } else if (value instanceof Flag flag) {
            return NODES.booleanNode(flag.set());
        } else if (value instanceof Text text) {
            return Json.object().put(TEXT, text.text());
        } else if (value instanceof Term term) {
            return term.isBare() ? NODES.textNode(term.name()) : call(term);
        } else if (value instanceof Sequence sequence) {
            return array(sequence.elements());
        } else if (value instanceof Pair pair) {
            return Json.object().set(PAIR, array(List.of(pair.key(), pair.value())));
        } else if (value instanceof Selection selection) {
            ObjectNode node = Json.object().put(SELECT, selection.name());
            selection.indices().forEach(node.putArray(INDICES)::add);
            selection
                    .inner()
                    .forEach(indices ->
                            indices.forEach(node.withArrayProperty(INNER).addArray()::add));
            return node;
        } else if (value instanceof Attachment file) {
            return Json.object().put(FILE, file.name()).put(CONTENTS, file.contents());
        } else if (value instanceof Block block) {
            return fill(Json.object(), block.fields());
        }
        throw new IllegalArgumentException("an invalid value has no JSON form");
    }

    private static ObjectNode call(Term term) {
        ObjectNode node = Json.object().put(CALL, term.name());
        if (!term.positional().isEmpty()) {
            node.set(POSITIONAL, array(term.positional()));
        }
        return fill(node, term.named());
    }

    private static ArrayNode array(List<Value> values) {
        return NODES.arrayNode().addAll(values.stream().map(ValueJson::toJson).toList());
    }

    private static ObjectNode fill(ObjectNode node, List<Field> fields) {
        fields.forEach(field -> node.set(field.key(), toJson(field.value())));
        return node;
    }

    /** A malformed marker is read as an ordinary block, which the catalog then refuses at its place. */
    public static Value fromJson(JsonNode node) {
        if (node.isNumber()) {
            return new Quantity(node.decimalValue(), Unit.NONE);
        } else if (node.isBoolean()) {
            return new Flag(node.booleanValue());
        } else if (node.isArray()) {
            return new Sequence(elements(node));
        }
        return node.isObject() || node.isNull() ? fromObject(node) : fromWord(node.asText());
    }

    private static Value fromWord(String word) {
        Matcher quantity = QUANTITY.matcher(word);
        Optional<Unit> unit = quantity.matches() ? Unit.of(quantity.group(2)) : Optional.empty();
        return unit.isPresent() ? new Quantity(new BigDecimal(quantity.group(1)), unit.get()) : Term.of(word);
    }

    private static Value fromObject(JsonNode node) {
        if (node.path(CALL).isTextual()) {
            return new Term(
                    node.get(CALL).asText(), elements(node.path(POSITIONAL)), fields(node, Set.of(CALL, POSITIONAL)));
        } else if (node.size() == 1 && node.path(TEXT).isTextual()) {
            return new Text(node.get(TEXT).asText());
        } else if (node.size() == 1
                && node.path(PAIR).isArray()
                && node.get(PAIR).size() == 2) {
            return new Pair(
                    fromJson(node.get(PAIR).get(0)), fromJson(node.get(PAIR).get(1)));
        } else if (node.size() == 2
                && node.path(FILE).isTextual()
                && node.path(CONTENTS).isTextual()) {
            return new Attachment(node.get(FILE).asText(), node.get(CONTENTS).asText());
        } else if (node.size() == (node.path(INNER).isArray() ? 3 : 2)
                && node.path(SELECT).isTextual()
                && isIndices(node.path(INDICES))
                && node.path(INNER).valueStream().allMatch(ValueJson::isIndices)) {
            return new Selection(
                    node.get(SELECT).asText(),
                    indices(node.get(INDICES)),
                    node.path(INNER).valueStream().map(ValueJson::indices).toList());
        }
        return new Block(fields(node, Set.of()));
    }

    private static boolean isIndices(JsonNode node) {
        return node.isArray() && node.valueStream().allMatch(JsonNode::isInt);
    }

    private static List<Integer> indices(JsonNode array) {
        return array.valueStream().map(JsonNode::intValue).toList();
    }

    private static List<Value> elements(JsonNode array) {
        return array.valueStream().map(ValueJson::fromJson).toList();
    }

    private static List<Field> fields(JsonNode object, Set<String> markers) {
        return object.propertyStream()
                .filter(entry -> !markers.contains(entry.getKey()))
                .map(entry -> new Field(entry.getKey(), fromJson(entry.getValue())))
                .toList();
    }
}
