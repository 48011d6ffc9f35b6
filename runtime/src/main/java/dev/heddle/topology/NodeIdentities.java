package dev.heddle.topology;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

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
            ValueTypes.text("\\P{Cc}{0,64}", "up to 64 characters in quotes"),
            "The node description that discovery prints.");

    /** Locally administered, so that no real device has them. */
    private static final long MADE_FOR_SWITCHES = 0x0200_0000_0000_0000L;

    private static final long MADE_FOR_HOSTS = 0x0200_0001_0000_0000L;

    private final Network network;
    private final WiredTopology wiring;
    private final Map<String, Integer> declarations = new HashMap<>();

    public NodeIdentities(Topology topology, Network network) {
        this.network = network;
        wiring = topology instanceof WiredTopology wired ? wired : new WiredTopology(List.of(), List.of());
        wiring.nodes().forEach(node -> declarations.put(node.get(WiredTopology.NAME), declarations.size()));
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

    /** What the model says in the node's braces. */
    public Settings stated(int node) {
        return declaration(node)
                .map(i -> wiring.nodes().get(i).get(WiredTopology.OF_NODE))
                .orElse(Settings.EMPTY);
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
        int host = node - network.switches();
        return statedGuid(node)
                .orElseGet(() -> host < 0
                        ? MADE_FOR_SWITCHES + node + 1
                        : MADE_FOR_HOSTS + ((host + 1L) << Short.SIZE) + portNumber(network.endpointPort(host)));
    }

    /** As written on the device, from 1. A host's is 1 unless its link pins another. */
    public int portNumber(int port) {
        if (!network.isEndpoint(port) || network.cable(port) == Network.NONE) {
            return network.isEndpoint(port) ? 1 : network.localPort(port) + 1;
        }
        Settings cable = wiring.cables().get(network.cable(port));
        return cable.find(
                        network.hostNames().declares(cable.get(WiredTopology.LEFT))
                                ? WiredTopology.LEFT_PORT
                                : WiredTopology.RIGHT_PORT)
                .orElse(1);
    }

    /** The stated description, or else the model's name for the node. */
    public String description(int node) {
        return stated(node).find(DESCRIPTION).orElseGet(() -> network.name(node));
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
