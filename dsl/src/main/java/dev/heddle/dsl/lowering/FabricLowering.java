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

import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.Link;
import dev.heddle.dsl.model.Loop;
import dev.heddle.dsl.model.Node;
import dev.heddle.dsl.model.PolicyProfile;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.Section;
import dev.heddle.dsl.model.Setting;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.model.Wiring;
import dev.heddle.dsl.scoping.FabricChain;
import dev.heddle.dsl.syntax.DepthLimitedParser;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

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
        List<Fabric> chain = FabricChain.of(fabric);
        Value.Block settings = self.properties(fabric, chain);
        List<Field> fields = new ArrayList<>(List.of(
                lowering.name(FabricSchema.NAME, fabric),
                FabricSchema.SETTINGS.is(settings),
                Lowering.list(NODES, FabricChain.nodes(fabric), self::node),
                CABLES.is(ProblemSite.attempt(() -> self.cables(chain)).orElse(Value.Invalid.INSTANCE))));
        if (settings.find(FabricSchema.STANDARD.name()).isPresent()) {
            lowering.named(settings, FabricSchema.QOS_NAME, QosProfile.class, QosLowering::lower)
                    .map(FabricSchema.QOS::is)
                    .ifPresent(fields::add);
            lowering.named(settings, FabricSchema.POLICY_NAME, PolicyProfile.class, PolicyLowering::lower)
                    .map(FabricSchema.POLICY::is)
                    .ifPresent(fields::add);
        }
        return lowering.block(fabric, fields);
    }

    /** A section changes only those properties of an inherited one that it states. */
    private Value.Block properties(Fabric fabric, List<Fabric> chain) {
        List<Field> properties =
                new ArrayList<>(lowering.fields(FabricChain.inForce(chain, Fabric::getSettings, Setting::getKey)));
        for (Section section : FabricChain.inForce(chain, Fabric::getSections, Section::getKey)) {
            List<Section> layers = chain.stream()
                    .flatMap(one -> one.getSections().stream())
                    .filter(other -> other.equals(section)
                            || (other.getKey().equals(section.getKey())
                                    && !other.eContainer().equals(section.eContainer())))
                    .toList();
            properties.add(
                    lowering.section(section, FabricChain.inForce(layers, Section::getSettings, Setting::getKey)));
        }
        return lowering.block(fabric, properties);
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

    /** A link replaces the inherited ones that are written with the same ends, and takes their place in the order. */
    private Value cables(List<Fabric> chain) {
        // A dry run first, so that a loop past the limit is refused before any link is made.
        chain.forEach(fabric -> unroll(fabric.getWiring(), link -> {}));
        steps = 0;
        List<Value> cables = new ArrayList<>();
        for (Fabric fabric : chain) {
            List<Value> own = new ArrayList<>();
            unroll(fabric.getWiring(), link -> own.add(cable(link)));
            cables = cables.isEmpty() ? own : replace(cables, own);
        }
        return new Value.Sequence(List.copyOf(cables));
    }

    private static List<Value> replace(List<Value> inherited, List<Value> own) {
        Map<Object, List<Value>> replacements = own.stream().collect(Collectors.groupingBy(FabricLowering::ends));
        Set<Object> used = new HashSet<>();
        List<Value> cables = new ArrayList<>();
        for (Value cable : inherited) {
            List<Value> others = replacements.get(ends(cable));
            cables.addAll(others == null ? List.of(cable) : used.add(ends(cable)) ? others : List.of());
        }
        own.stream().filter(cable -> !used.contains(ends(cable))).forEach(cables::add);
        return cables;
    }

    private static Object ends(Value cable) {
        return Set.copyOf(List.of(
                List.of(cable.find(LEFT.name()), cable.find(LEFT_PORT.name())),
                List.of(cable.find(RIGHT.name()), cable.find(RIGHT_PORT.name()))));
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
