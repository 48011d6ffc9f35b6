package dev.heddle.dsl.generator;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.topology.Wiring;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import java.util.List;
import java.util.stream.Collectors;

/** Prints lowered declarations as a model: the way back from values to text, for importers. */
public final class ModelText {
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();
    private int depth;

    /** Line breaks in the comment cannot end it. */
    public ModelText comment(String comment) {
        text.append("// ").append(comment.replaceAll("\\R", " ")).append('\n');
        return this;
    }

    public ModelText param(Field param) {
        text.append("param ").append(param).append('\n');
        return this;
    }

    public ModelText fabric(Value fabric) {
        open("fabric " + get(fabric, FabricSchema.NAME));
        for (Value node : elements(fabric, Wiring.NODES)) {
            line(
                    get(node, Wiring.KIND) + " " + get(node, Wiring.NAME)
                            + node.find(Wiring.SIZE.name())
                                    .map(size -> "[" + size + "]")
                                    .orElse(""),
                    fields(node, Wiring.OF_NODE));
        }
        for (Value cable : elements(fabric, Wiring.CABLES)) {
            line("link " + get(cable, Wiring.LEFT) + " -- " + get(cable, Wiring.RIGHT), fields(cable, Wiring.OF_CABLE));
        }
        return settings(fields(fabric, FabricSchema.SETTINGS)).close();
    }

    public ModelText experiment(Value experiment, Value fabric) {
        open("experiment " + get(experiment, StudySchema.NAME) + " on " + get(fabric, FabricSchema.NAME));
        for (Value traffic : elements(experiment, ExperimentSchema.TRAFFICS)) {
            open("traffic " + get(traffic, ExperimentSchema.NAME))
                    .settings(fields(traffic, ExperimentSchema.OF_TRAFFIC))
                    .close();
        }
        return settings(fields(experiment, StudySchema.SETTINGS)).close();
    }

    private ModelText settings(List<Field> fields) {
        for (Field field : fields) {
            if (!(field.value() instanceof Block nested)) {
                line(field.toString());
            } else if (!nested.fields().isEmpty()) {
                open(field.key()).settings(nested.fields()).close();
            }
        }
        return this;
    }

    /** Begins a block; a declaration's after a blank line. */
    public ModelText open(String head) {
        (depth == 0 ? gap() : this).line(head + " {");
        depth++;
        return this;
    }

    public ModelText close() {
        depth--;
        return line("}");
    }

    public ModelText gap() {
        text.append('\n');
        return this;
    }

    public ModelText line(String line) {
        text.append(INDENT.repeat(depth)).append(line).append('\n');
        return this;
    }

    /** A statement, with its settings on the same line. */
    public ModelText line(String head, List<Field> settings) {
        return line(
                settings.isEmpty()
                        ? head
                        : settings.stream()
                                .map(Field::toString)
                                .collect(Collectors.joining(INDENT, head + " { ", " }")));
    }

    private static List<Field> fields(Value owner, Parameter<?> block) {
        return ((Block) owner.find(block.name()).orElse(Block.of())).fields();
    }

    private static Value get(Value owner, Parameter<?> parameter) {
        return owner.find(parameter.name()).orElseThrow();
    }

    private static List<Value> elements(Value owner, Parameter<?> list) {
        return ((Value.Sequence) owner.find(list.name()).orElse(Value.Sequence.of())).elements();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
