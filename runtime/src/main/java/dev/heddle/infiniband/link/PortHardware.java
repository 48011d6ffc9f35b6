package dev.heddle.infiniband.link;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.topology.HostProperties;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Clock;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The ports of an InfiniBand fabric: their rates, delays, lanes and buffers. Rates are in bytes per picosecond. */
public final class PortHardware implements SourceContext {
    private static final String DELAY_ADVICE = "an InfiniBand link's delay follows from its `length`";
    private static final ValueType<Long> DELAY = QuantityTypes.quantity(new QuantityTypes.Bounds(
                    Quantity.of(0, Unit.NANOSECONDS), Quantity.of(1, Unit.MILLISECONDS), false))
            .map(delay -> Math.round(delay.base().doubleValue()));

    public static final Parameter<Quantity> BUFFER = Parameter.of(
            "buffer",
            QuantityTypes.quantity(
                    QuantityTypes.Bounds.whole(1, 4096, Unit.PACKETS),
                    new QuantityTypes.Bounds(Quantity.of(64, Unit.BYTES), Quantity.of(16, Unit.MEBIBYTES), true)),
            Quantity.of(16, Unit.PACKETS),
            "The buffer of each lane at each port, of hosts too; packets are full-size.");
    public static final Parameter<Long> SWITCH_LATENCY = Parameter.of(
            "latency",
            DELAY,
            Quantity.of(100, Unit.NANOSECONDS),
            "From a packet's first byte coming in to its being ready to leave.");
    public static final Parameter<Double> INJECTION_LIMIT = Parameter.optional(
            "injection_limit",
            DataRates.POSITIVE,
            "The most that a host can hand to each of its endpoints, as over a PCIe bus. Its lanes share this evenly, before the port arbitrates. There is no limit if left out.");
    public static final Parameter<Double> LENGTH = WiredTopology.LENGTH.withDefault(Quantity.of(2, Unit.METRES));
    public static final Parameter<LinkSpeed> SPEED = InfiniBandStandard.SPEED.withoutDefault();
    public static final Parameter<Integer> WIDTH = InfiniBandStandard.WIDTH.withoutDefault();
    public static final Parameter<Integer> LANES = InfiniBandStandard.LANES.withoutDefault();
    private static final Parameter<Integer> TABLE_CAPACITY = InfiniBandStandard.TABLE_CAPACITY.withoutDefault();

    public static final Schema SWITCHES = Schema.of("`switches`", BUFFER, SWITCH_LATENCY);
    public static final Schema HOSTS = Schema.of(
            "`hosts`",
            INJECTION_LIMIT,
            SPEED,
            WIDTH,
            NodeIdentities.DESCRIPTION,
            HostProperties.LOCAL_RATE,
            HostProperties.LOCAL_LATENCY,
            HostProperties.MESSAGE_OVERHEAD,
            HostProperties.MESSAGE_GAP,
            HostProperties.RENDEZVOUS_SIZE);
    public static final Schema LINKS =
            Schema.of("`links`", LENGTH).advising(DELAY_ADVICE, List.of(WiredTopology.LATENCY.name()));
    public static final Schema SWITCH = Schema.of(
            "a switch",
            WiredTopology.PORTS,
            LANES,
            TABLE_CAPACITY,
            NodeIdentities.GUID,
            NodeIdentities.LID,
            NodeIdentities.DESCRIPTION);
    public static final Schema HOST = Schema.of("a host", WiredTopology.PORTS, LANES, TABLE_CAPACITY, INJECTION_LIMIT)
            .plus(NodeIdentities.OF_ENDPOINTS.toArray(Parameter<?>[]::new));
    public static final Schema LINK = Schema.of("a link", WiredTopology.COUNT, SPEED, WIDTH, WiredTopology.LENGTH)
            .advising(DELAY_ADVICE, List.of(WiredTopology.LATENCY.name()))
            .advising("a link's rate follows from its `speed` and `width`, as in `speed = HDR`", List.of("rate"));

    private final InfiniBandStandard standard;
    private final Network network;
    private final LinkLatency latency;
    private final int bufferBlocks;
    private final long switchLatency;
    private final LinkRate[] links;
    private final double[] linkRate;
    private final double[] sendRate;
    private final int[] lanes;
    private final int[] tableCapacity;

    /** The three blocks of a fabric that say what its parts are like unless they say otherwise. */
    public record Defaults(Settings switches, Settings hosts, Settings links) {}

    public PortHardware(InfiniBandStandard standard, Network network, WiredTopology wiring, Defaults defaults) {
        this.standard = standard;
        this.network = network;
        int cableDelay = LinkLatency.ofLength(defaults.links().get(LENGTH));
        latency = new LinkLatency(cableDelay, cableDelay);
        Quantity buffer = defaults.switches().get(BUFFER);
        bufferBlocks = buffer.dimension() == Dimension.PACKETS
                ? buffer.amount().intValueExact() * fullBlocks()
                : buffer.in(Unit.BYTES).amount().intValueExact() / InfiniBandStandard.BLOCK_BYTES;
        switchLatency = defaults.switches().get(SWITCH_LATENCY);
        links = new LinkRate[network.ports()];
        linkRate = new double[network.ports()];
        sendRate = new double[network.ports()];
        lanes = new int[network.ports()];
        tableCapacity = new int[network.ports()];
        Map<String, Settings> nodes = wiring.nodes().stream()
                .collect(Collectors.toMap(
                        node -> node.get(WiredTopology.NAME), node -> node.get(WiredTopology.OF_NODE)));
        for (int port : network.linkedPorts().toArray()) {
            Settings cable = network.cable(port) == Network.NONE
                    ? Settings.EMPTY
                    : wiring.cables().get(network.cable(port)).get(WiredTopology.OF_CABLE);
            equip(
                    port,
                    nodes.getOrDefault(network.declaredName(network.node(port)), Settings.EMPTY),
                    cable,
                    network.neighbour(port) == Network.NONE || network.isEndpoint(port)
                            ? defaults.hosts()
                            : Settings.EMPTY);
        }
    }

    private void equip(int port, Settings node, Settings cable, Settings hosts) {
        LinkSpeed speed = cable.find(SPEED).or(() -> hosts.find(SPEED)).orElse(standard.speed());
        links[port] = new LinkRate(
                speed, cable.find(WIDTH).or(() -> hosts.find(WIDTH)).orElse(standard.width()));
        linkRate[port] = links[port].bytesPerPico();
        Optional<Double> limit = network.isEndpoint(port)
                ? node.find(INJECTION_LIMIT).or(() -> hosts.find(INJECTION_LIMIT))
                : Optional.empty();
        sendRate[port] = Math.min(linkRate[port], limit.orElse(Double.MAX_VALUE));
        lanes[port] = node.find(LANES).orElse(standard.lanes());
        tableCapacity[port] = node.find(TABLE_CAPACITY).orElse(standard.tableCapacity());
    }

    public InfiniBandStandard standard() {
        return standard;
    }

    public Network network() {
        return network;
    }

    public LinkLatency latency() {
        return latency;
    }

    /** Of the cable out of a port, in picoseconds. */
    public int cableDelay(int port) {
        return latency.of(network, port);
    }

    public long switchLatency() {
        return switchLatency;
    }

    public int bufferBlocks() {
        return bufferBlocks;
    }

    public int fullBlocks() {
        return InfiniBandStandard.blocks(standard.fullPacket());
    }

    /** The full-size packets that a lane's buffer holds. */
    public int bufferPackets() {
        return bufferBlocks / fullBlocks();
    }

    public LinkRate link(int port) {
        return links[port];
    }

    public double linkRate(int port) {
        return linkRate[port];
    }

    /** The link's rate, or a host's injection limit where that is less. */
    public double sendRate(int port) {
        return sendRate[port];
    }

    public boolean hasInjectionLimit(int port) {
        return sendRate[port] < linkRate[port];
    }

    /** A link operates the fewer lanes of its two ends. */
    public int operatingLanes(int port) {
        return Math.min(lanes[port], lanes[network.peer(port)]);
    }

    public int tableCapacity(int port) {
        return tableCapacity[port];
    }

    @Override
    public Clock clock() {
        return Clock.PICOSECONDS;
    }

    @Override
    public double capacity(int endpoint) {
        int port = network.endpointPort(endpoint);
        return network.peer(port) == Network.NONE ? standard.speed().bytesPerPico(standard.width()) : linkRate[port];
    }

    @Override
    public double sendLimit(int endpoint) {
        int port = network.endpointPort(endpoint);
        return hasInjectionLimit(port) ? sendRate[port] : capacity(endpoint);
    }

    @Override
    public int largestPayload() {
        return standard.mtu();
    }

    @Override
    public int overhead() {
        return standard.overhead();
    }
}
