package dev.heddle.topology;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a subnet manager knows the nodes of a fabric. Nodes are numbered as by {@link Network#node}. */
public final class NodeIdentities {
    public static final int MAX_LID = 0xBFFF;
    private static final ValueType<Long> HEXADECIMAL = ValueTypes.text(
                    "0[xX]\\p{XDigit}{1,16}", "up to 16 hexadecimal digits in quotes, as in \"0x2c9030004e938\"")
            .map(text -> Long.parseUnsignedLong(text.substring(2), 16));

    public static final Parameter<Long> GUID = Parameter.optional(
            "guid", HEXADECIMAL, "The node's GUID. If left out, exports make one from the node's number.");
    public static final Parameter<Long> PORT_GUID =
            Parameter.optional("port_guid", HEXADECIMAL, "The GUID of the host's port, if that is not its `guid`.");
    public static final Parameter<Integer> LID = Parameter.optional(
            "lid", QuantityTypes.count(1, MAX_LID), "The node's first LID. If left out, exports give it a free one.");
    public static final Parameter<String> DESCRIPTION = Parameter.optional(
            "description",
            DescriptionTemplate.TYPE,
            "The node description that discovery prints. In it, `{i}` to `{l}` stand for an array's indices and `{port}` for an endpoint's port, as in `\"dgx-{i+1:02} mlx5_{port-1}\"`.");

    /** What a host states for all its endpoints, or in a list for each. */
    public static final List<Parameter<Value>> OF_ENDPOINTS = Stream.of(GUID, PORT_GUID, LID, DESCRIPTION)
            .map(NodeIdentities::forEachEndpoint)
            .toList();

    /** Stands in such a list for an endpoint of which nothing is stated. */
    public static final Value UNSTATED = Value.Term.of("none");

    /** Locally administered, so that no real device has them. */
    private static final long MADE_FOR_SWITCHES = 0x0200_0000_0000_0000L;

    private static final long MADE_FOR_HOSTS = 0x0200_0001_0000_0000L;

    private final Network network;
    private final WiredTopology wiring;
    private final Settings hostDefaults;
    private final Map<String, Integer> declarations = new HashMap<>();

    public NodeIdentities(Topology topology, Network network) {
        this(topology, network, Settings.EMPTY);
    }

    /** The defaults are the fabric's {@code hosts} block. */
    public NodeIdentities(Topology topology, Network network, Settings hostDefaults) {
        this.hostDefaults = hostDefaults;
        this.network = network;
        wiring = topology instanceof WiredTopology wired ? wired : new WiredTopology(List.of(), List.of());
        wiring.nodes().forEach(node -> declarations.put(node.get(WiredTopology.NAME), declarations.size()));
    }

    private static Parameter<Value> forEachEndpoint(Parameter<?> single) {
        ValueType<Value> entry = ValueTypes.of(
                single.type().describe(),
                (value, reading) -> value.equals(UNSTATED) ? value : reading.conform(single.type(), value),
                value -> value);
        return Parameter.optional(
                single.name(),
                ValueTypes.of(
                        single.type().describe() + ", or a list with one, or `none`, for each endpoint",
                        (value, reading) -> reading.conform(
                                value instanceof Value.Sequence ? ValueTypes.list(entry) : single.type(), value),
                        value -> value),
                single.summary());
    }

    public static String format(long guid) {
        return String.format(Locale.ROOT, "0x%016x", guid);
    }

    /** Whether a description is one that nobody has set. */
    public static boolean isFactoryDefault(String description) {
        return description.matches("(?i).*Mellanox Technologies.*|localhost\\b.*|\\s*");
    }

    private Optional<Integer> declaration(int node) {
        return Optional.ofNullable(declarations.get(network.declaredName(node)));
    }

    /** The braces of the node's switch or host, as they are written. */
    public Settings declared(int node) {
        return declaration(node)
                .map(i -> wiring.nodes().get(i).get(WiredTopology.OF_NODE))
                .orElse(Settings.EMPTY);
    }

    /** What the model says of the node: an endpoint has its own entry of each list, and a description is filled in. */
    public Settings stated(int node) {
        int endpoint = node - network.switches();
        int place = endpoint < 0 ? 0 : endpoint - network.firstEndpoint(network.hostOf(endpoint));
        Map<String, Value> own = new LinkedHashMap<>();
        hostDefaults
                .block()
                .find(DESCRIPTION.name())
                .filter(any -> endpoint >= 0)
                .ifPresent(text -> own.put(DESCRIPTION.name(), text));
        for (Value.Field field : declared(node).block().fields()) {
            Value value = field.value() instanceof Value.Sequence list
                    ? list.elements().stream().skip(place).findFirst().orElse(UNSTATED)
                    : field.value();
            if (!value.equals(UNSTATED)) {
                own.put(field.key(), value);
            }
        }
        own.computeIfPresent(
                DESCRIPTION.name(), (key, template) -> new Value.Text(fill(((Value.Text) template).text(), node)));
        return new Settings(new Value.Block(own.entrySet().stream()
                .map(entry -> new Value.Field(entry.getKey(), entry.getValue()))
                .toList()));
    }

    private String fill(String template, int node) {
        int endpoint = node - network.switches();
        return endpoint < 0
                ? DescriptionTemplate.fill(template, network.switchNames().indices(node), OptionalInt.empty())
                : DescriptionTemplate.fill(
                        template,
                        network.hostNames().indices(network.hostOf(endpoint)),
                        OptionalInt.of(network.portNumber(network.endpointPort(endpoint))));
    }

    /** Where it says so. */
    public ProblemSite site(int node, ProblemSite fabric) {
        return declaration(node)
                .map(i ->
                        WiredTopology.OF_NODE.in(WiredTopology.NODES.in(fabric).at(i)))
                .orElse(fabric);
    }

    public Optional<Long> statedGuid(int node) {
        return stated(node).find(PORT_GUID).or(() -> stated(node).find(GUID));
    }

    /** Of a switch, or of a host's port: what forwarding tables name. */
    public long guid(int node) {
        return statedGuid(node)
                .orElseGet(() -> node < network.switches() ? MADE_FOR_SWITCHES + node + 1 : madeGuid(node));
    }

    /** From the host and the port alone, so that it stays when another port is cabled. Adapters are eight apart. */
    private long madeGuid(int node) {
        int endpoint = node - network.switches();
        int port = network.portNumber(network.endpointPort(endpoint));
        return MADE_FOR_HOSTS
                + ((network.hostOf(endpoint) + 1L) << Short.SIZE)
                + (isOneOfSeveral(node) ? 8 * (port - 1) + 1 : port);
    }

    /** As written on the switch or adapter, from 1. Each of a host's several endpoints counts as an adapter of one port. */
    public int portNumber(int port) {
        return isOneOfSeveral(network.node(port)) ? 1 : network.portNumber(port);
    }

    /** Whether a node is an endpoint of a host that has others. */
    public boolean isOneOfSeveral(int node) {
        return node >= network.switches() && !network.endpointNames().isAlone(node - network.switches());
    }

    /**
     * The stated description, or else the model's name for the node. Where that is one word for several endpoints, each adds
     * its port as Linux does: {@code node[3] HCA-2}.
     */
    public String description(int node) {
        Optional<String> stated = stated(node).find(DESCRIPTION);
        if (!isOneOfSeveral(node)) {
            return stated.orElseGet(() -> network.name(node));
        }
        int port = network.endpointPort(node - network.switches());
        String text = stated.orElseGet(() -> network.ownerName(port));
        return text.strip().contains(" ") ? text : text.strip() + " HCA-" + network.portNumber(port);
    }

    /** How many LIDs a node takes. */
    public int lidCount(int node, int lmc) {
        return node < network.switches() ? 1 : 1 << lmc;
    }

    /** Each node's first LID: the stated one, or the lowest free and aligned. Hosts choose first, which leaves no gaps. */
    public int[] lids(int lmc) {
        int[] lids = IntStream.range(0, network.nodes())
                .map(node -> stated(node).find(LID).orElse(0))
                .toArray();
        BitSet taken = new BitSet();
        taken.set(0);
        IntStream.range(0, lids.length)
                .filter(node -> lids[node] > 0)
                .forEach(node -> taken.set(lids[node], lids[node] + lidCount(node, lmc)));
        int next = 0;
        for (int i = 0; i < lids.length; i++) {
            int node = (i + network.switches()) % lids.length;
            int count = lidCount(node, lmc);
            next = node == 0 ? 0 : next;
            while (lids[node] == 0) {
                if (taken.get(next, next + count).isEmpty()) {
                    lids[node] = next;
                    taken.set(next, next + count);
                }
                next += count;
            }
        }
        return lids;
    }
}
