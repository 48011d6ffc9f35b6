package dev.heddle.topology;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Selection;
import dev.heddle.value.Value.Term;
import java.util.List;
import java.util.Optional;

/**
 * A topology given node by node and cable by cable. Pinned ports count from 1; the other cable ends take each node's lowest free ports in the order written.
 */
public record WiredTopology(List<Settings> nodes, List<Settings> cables) implements Topology {
    private static final ValueType<Integer> PORT = QuantityTypes.count(1, Network.MAX_RADIX);
    private static final ValueType<Value> END =
            ValueTypes.of("one node, such as `core` or `leaf[0]`", WiredTopology::conformEnd, value -> value);

    public static final Parameter<Integer> PORTS =
            Parameter.optional("ports", PORT, "The node's ports; as many as its links need if left out.");
    public static final Parameter<Integer> COUNT = Parameter.of(
            "count", PORT, Quantity.of(1), "Parallel cables. From a pinned port, they take the ports that follow it.");
    public static final Parameter<Integer> LATENCY =
            Parameter.optional("latency", LinkLatency.TYPE, "This link's latency; the fabric's if left out.");
    public static final Parameter<Double> LENGTH = Parameter.optional(
            "length",
            QuantityTypes.quantity(new QuantityTypes.Bounds(
                            Quantity.of(1, Unit.CENTIMETRES), Quantity.of(100, Unit.KILOMETRES), false))
                    .map(length -> length.base().doubleValue()),
            "The cable's length, which delays by 5 ns per metre.");
    public static final Parameter<Integer> RETURN_LATENCY = Parameter.optional(
            "return_latency", LinkLatency.TYPE, "The latency from the right end to the left, if it differs.");
    public static final Parameter<Double> WIDTH = Parameter.optional(
            "width",
            QuantityTypes.real(0.01, 1, Unit.NONE),
            "The share of a flit that this link between switches carries in a cycle, such as `50%`; a whole flit if left out.");

    public static final Schema NODE_SETTINGS = Schema.of("a node", PORTS);
    public static final Schema LINK_SETTINGS = Schema.of("a link", COUNT, LATENCY, RETURN_LATENCY, WIDTH);

    public static final Parameter<String> NAME = Parameter.required("name", ValueTypes.NAME, "The node's name.");
    public static final Parameter<Kind> KIND =
            Parameter.required("kind", ValueTypes.choice(Kind.class), "Switch or host.");
    public static final Parameter<Integer> SIZE =
            Parameter.optional("size", QuantityTypes.count(1, Network.MAX_NODES), "The size of an array.");
    public static final Parameter<List<Integer>> INNER_SIZES = Parameter.optional(
            "inner_sizes", ValueTypes.list(SIZE.type()), "The sizes of an array's further dimensions.");
    public static final Parameter<Settings> OF_NODE =
            Parameter.block("settings", NODE_SETTINGS, "The node's settings.");

    public static final Parameter<Value> LEFT = Parameter.required("left", END, "One end.");
    public static final Parameter<Value> RIGHT = Parameter.required("right", END, "The other end.");
    public static final Parameter<Integer> LEFT_PORT =
            Parameter.optional("left_port", PORT, "The pinned port of the left end.");
    public static final Parameter<Integer> RIGHT_PORT =
            Parameter.optional("right_port", PORT, "The pinned port of the right end.");
    public static final Parameter<Settings> OF_CABLE =
            Parameter.block("settings", LINK_SETTINGS, "The link's settings.");

    public static final Parameter<List<Settings>> NODES = nodes(NODE_SETTINGS, NODE_SETTINGS);
    public static final Parameter<List<Settings>> CABLES = cables(LINK_SETTINGS);

    public enum Kind {
        SWITCH,
        HOST
    }

    /** {@link #NODES} for a kind of fabric whose nodes have other settings. */
    public static Parameter<List<Settings>> nodes(Schema ofSwitch, Schema ofHost) {
        ValueType<Settings> node = Schema.chosenBy((declared, clock) -> Schema.of(
                "a node",
                NAME,
                KIND,
                SIZE,
                INNER_SIZES,
                OF_NODE.holding(declared.find(KIND.name()).equals(Optional.of(Term.of("host"))) ? ofHost : ofSwitch)));
        return Parameter.blocks("nodes", node, "The switches and hosts of a wired fabric.");
    }

    /** {@link #CABLES} for a kind of fabric whose links have other settings. */
    public static Parameter<List<Settings>> cables(Schema ofLink) {
        return Parameter.blocks(
                "cables",
                Schema.of("a link", LEFT, LEFT_PORT, RIGHT, RIGHT_PORT, OF_CABLE.holding(ofLink)),
                "The links of a wired fabric.");
    }

    /** As if every cable joined two switches. */
    @Override
    public double switchPorts() {
        return 2
                * cables.stream()
                        .mapToDouble(cable -> cable.get(OF_CABLE).get(COUNT))
                        .sum();
    }

    /** The site is the fabric's. */
    @Override
    public Network build(ProblemSite site) {
        return new WiringResolver(nodes, site).connect(cables);
    }

    private static Value conformEnd(Value value, TypeCheckContext reading) {
        if ((value instanceof Selection selection
                        && selection.dimensions().stream().allMatch(indices -> indices.size() == 1))
                || (value instanceof Term term && term.isBare())) {
            return value;
        }
        throw reading.site()
                .reject(
                        Rule.WRONG_TYPE,
                        "a link's end must be " + END.describe() + ", but is " + value,
                        value instanceof Selection ? "use `for i in ... { link ... }` to lay several" : "");
    }
}
