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

/** Prints lowered declarations as a model: the way back from values to text, for importers. */
public final class ModelText {
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();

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
        text.append("\nfabric ").append(get(fabric, FabricSchema.NAME)).append(" {\n");
        for (Value node : elements(fabric, Wiring.NODES)) {
            line(
                    1,
                    get(node, Wiring.KIND) + " " + get(node, Wiring.NAME)
                            + node.find(Wiring.SIZE.name())
                                    .map(size -> "[" + size + "]")
                                    .orElse("") + inline(node, Wiring.OF_NODE));
        }
        for (Value cable : elements(fabric, Wiring.CABLES)) {
            line(
                    1,
                    "link " + get(cable, Wiring.LEFT) + " -- " + get(cable, Wiring.RIGHT)
                            + inline(cable, Wiring.OF_CABLE));
        }
        settings(1, get(fabric, FabricSchema.SETTINGS));
        line(0, "}");
        return this;
    }

    public ModelText experiment(Value experiment, Value fabric) {
        text.append("\nexperiment ")
                .append(get(experiment, StudySchema.NAME))
                .append(" on ")
                .append(get(fabric, FabricSchema.NAME))
                .append(" {\n");
        for (Value traffic : elements(experiment, ExperimentSchema.TRAFFICS)) {
            block(1, "traffic " + get(traffic, ExperimentSchema.NAME), get(traffic, ExperimentSchema.OF_TRAFFIC));
        }
        settings(1, get(experiment, StudySchema.SETTINGS));
        line(0, "}");
        return this;
    }

    private void settings(int depth, Value block) {
        for (Field field : ((Block) block).fields()) {
            if (!(field.value() instanceof Block nested)) {
                line(depth, field.toString());
            } else if (!nested.fields().isEmpty()) {
                block(depth, field.key(), nested);
            }
        }
    }

    private void block(int depth, String head, Value block) {
        line(depth, head + " {");
        settings(depth + 1, block);
        line(depth, "}");
    }

    private void line(int depth, String line) {
        text.append(INDENT.repeat(depth)).append(line).append('\n');
    }

    private static String inline(Value owner, Parameter<?> settings) {
        return owner.find(settings.name())
                .filter(block -> !block.equals(Block.of()))
                .map(block -> " " + block)
                .orElse("");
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
