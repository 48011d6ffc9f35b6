package dev.heddle.dsl.lowering;

import static dev.heddle.topology.WiredTopology.CABLES;
import static dev.heddle.topology.WiredTopology.KIND;
import static dev.heddle.topology.WiredTopology.LEFT;
import static dev.heddle.topology.WiredTopology.LEFT_PORT;
import static dev.heddle.topology.WiredTopology.NAME;
import static dev.heddle.topology.WiredTopology.NODES;
import static dev.heddle.topology.WiredTopology.OF_CABLE;
import static dev.heddle.topology.WiredTopology.OF_NODE;
import static dev.heddle.topology.WiredTopology.RIGHT;
import static dev.heddle.topology.WiredTopology.RIGHT_PORT;
import static dev.heddle.topology.WiredTopology.SIZE;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.Link;
import dev.heddle.dsl.model.Loop;
import dev.heddle.dsl.model.Node;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.model.Wiring;
import dev.heddle.dsl.syntax.DepthLimitedParser;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Lowers a fabric, with its loops unrolled. */
public final class FabricLowering {
    private static final int MAX_LOOP_STEPS = 1_000_000;

    private final Lowering lowering;
    private long steps;

    private FabricLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    public static Value.Block lower(Fabric fabric, Lowering lowering) {
        FabricLowering self = new FabricLowering(lowering);
        Value.Block settings = lowering.properties(fabric, fabric.getSettings(), fabric.getSections());
        List<Field> fields = new ArrayList<>(List.of(
                lowering.name(FabricSchema.NAME, fabric),
                FabricSchema.SETTINGS.is(settings),
                Lowering.list(NODES, fabric.getNodes(), self::node),
                CABLES.is(ProblemSite.attempt(() -> self.cables(fabric)).orElse(Value.Invalid.INSTANCE))));
        if (settings.find(FabricSchema.STANDARD.name()).isPresent()) {
            self.named(settings, FabricSchema.QOS_NAME, QosProfile.class, QosLowering::lower)
                    .map(FabricSchema.QOS::is)
                    .ifPresent(fields::add);
            self.named(settings, FabricSchema.POLICY_NAME, PolicyProfile.class, PolicyLowering::lower)
                    .map(FabricSchema.POLICY::is)
                    .ifPresent(fields::add);
        }
        return lowering.block(fabric, fields);
    }

    /** The declaration that a property names, lowered. */
    private <T extends Declaration> Optional<Value> named(
            Value.Block settings, Parameter<String> property, Class<T> kind, BiFunction<T, Lowering, Value> lower) {
        return settings.find(property.name())
                .filter(Value.Term.class::isInstance)
                .map(name -> lowering.declaration((Value.Term) name, kind, property.name())
                        .map(found -> lower.apply(found, lowering))
                        .orElse(Value.Invalid.INSTANCE));
    }

    private Value node(Node node) {
        List<Field> fields = new ArrayList<>(List.of(
                lowering.name(NAME, node),
                KIND.is(Value.Term.of(node.getKind())),
                lowering.settings(OF_NODE, node, node.getSettings())));
        List<Expression> sizes = node.getSizes();
        if (!sizes.isEmpty()) {
            fields.add(lowering.field(SIZE, sizes.get(0)));
        }
        if (sizes.size() > 1) {
            fields.add(Lowering.list(
                    WiredTopology.INNER_SIZES, sizes.subList(1, sizes.size()), lowering.evaluator::evaluate));
        }
        return lowering.block(node, fields);
    }

    private Value cables(Fabric fabric) {
        // A dry run first, so that a loop past the limit is refused before any link is made.
        unroll(fabric.getWiring(), link -> {});
        steps = 0;
        List<Value> cables = new ArrayList<>();
        unroll(fabric.getWiring(), link -> cables.add(cable(link)));
        return new Value.Sequence(List.copyOf(cables));
    }

    private void unroll(List<Wiring> statements, Consumer<Link> action) {
        for (Wiring statement : statements) {
            if (statement instanceof Loop loop) {
                unroll(loop, 0, action);
            } else {
                action.accept((Link) statement);
            }
        }
    }

    private void unroll(Loop loop, int position, Consumer<Link> action) {
        if (position == loop.getVariables().size()) {
            unroll(loop.getBody(), action);
            return;
        }
        Variable variable = loop.getVariables().get(position);
        // An inner range such as i + 1..7 may rightly be empty on some turn of the outer one.
        List<Value> values =
                lowering.evaluator.enumerate(variable.getValues(), position > 0 || loop.eContainer() instanceof Loop);
        steps += (long) values.size()
                * Math.max(
                        1,
                        position + 1 == loop.getVariables().size()
                                ? loop.getBody().size()
                                : 1);
        if (steps > MAX_LOOP_STEPS || position >= DepthLimitedParser.MAX_DEPTH) {
            throw lowering.diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    ModelLocations.of(variable),
                    String.format(
                            Locale.ROOT,
                            "a fabric's loops may take %,d steps in all, and each have %d variables",
                            MAX_LOOP_STEPS,
                            DepthLimitedParser.MAX_DEPTH),
                    "");
        }
        for (Value value : values) {
            lowering.evaluator.bind(variable, value);
            unroll(loop, position + 1, action);
        }
    }

    private Value cable(Link link) {
        List<Field> fields = new ArrayList<>(lowering.end(link.getLeft(), LEFT, LEFT_PORT));
        fields.addAll(lowering.end(link.getRight(), RIGHT, RIGHT_PORT));
        fields.add(lowering.settings(OF_CABLE, link, link.getSettings()));
        return lowering.block(link, fields);
    }
}
