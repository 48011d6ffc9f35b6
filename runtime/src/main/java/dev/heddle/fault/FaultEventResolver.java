package dev.heddle.fault;

import static java.util.stream.Collectors.joining;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Settings;
import dev.heddle.layout.RackLayout;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what the {@code at} statements of a schedule name. */
public final class FaultEventResolver {
    private static final int MAX_SHOWN = 6;
    private final Network network;
    private final IntToDoubleFunction linkRate;
    private final Optional<RackLayout> layout;

    /** The rate of the link out of a port is in bytes per picosecond, or NaN on a flit fabric. */
    public FaultEventResolver(Network network, IntToDoubleFunction linkRate, Optional<RackLayout> layout) {
        this.layout = layout;
        this.network = network;
        this.linkRate = linkRate;
    }

    /** One fault for each node that the statement selects. */
    List<Fault> read(Settings event, ProblemSite site) {
        ProblemSite nodes = FaultSchema.NODES.in(site);
        Stream<FaultDomain> parts = switch (event.get(FaultSchema.KIND)) {
            case LINK -> Stream.of(link(event, site));
            case SWITCH ->
                IntStream.of(network.switchNames().select(event.get(FaultSchema.NODES), nodes))
                        .mapToObj(s -> FaultDomain.ofSwitch(s, network));
            case HOST ->
                IntStream.of(network.hostNames().select(event.get(FaultSchema.NODES), nodes))
                        .mapToObj(host -> FaultDomain.ofHost(host, network));
            case RACK -> racks(event.get(FaultSchema.RACKS), nodes);
        };
        return parts.map(part -> new Fault(
                        event.get(FaultSchema.TIME),
                        event.get(FaultSchema.ACTION),
                        part,
                        share(event, part, site),
                        site))
                .toList();
    }

    private Stream<FaultDomain> racks(List<Value> named, ProblemSite site) {
        RackLayout floor = layout.orElseThrow(() -> site.reject(
                Rule.MISSING_PROPERTY,
                "only a layout has racks, and the experiment names none",
                "add `layout = ...` to the experiment"));
        return named.stream()
                .flatMapToInt(racks -> IntStream.of(floor.rackNames().select(racks, site)))
                .mapToObj(floor.racks()::get)
                .map(rack -> {
                    // A host with one link stops with its switch. Any other may have links to other racks.
                    List<Integer> machines = rack.hosts().stream()
                            .filter(host -> network.endpointNames().count(host) > 1
                                    || !rack.switches().contains(network.switchOfEndpoint(network.firstEndpoint(host))))
                            .toList();
                    return new FaultDomain("rack " + rack.name(), List.of(), rack.switches(), machines);
                });
    }

    /** All the cables between two nodes, or the one at a stated port. */
    private FaultDomain link(Settings event, ProblemSite site) {
        List<Integer> left = ports(event.get(FaultSchema.LEFT), FaultSchema.LEFT.in(site));
        List<Integer> right = ports(event.get(FaultSchema.RIGHT), FaultSchema.RIGHT.in(site));
        List<Integer> between =
                left.stream().filter(port -> right.contains(network.peer(port))).toList();
        List<Integer> cables = between.stream()
                .filter(port -> isAt(port, event.find(WiredTopology.LEFT_PORT))
                        && isAt(network.peer(port), event.find(WiredTopology.RIGHT_PORT)))
                .toList();
        if (cables.isEmpty()) {
            throw site.reject(
                    Rule.NO_SUCH_LINK,
                    "no link joins %s and %s%s"
                            .formatted(
                                    event.get(FaultSchema.LEFT),
                                    event.get(FaultSchema.RIGHT),
                                    between.isEmpty() ? "" : " at these ports"),
                    alternatives(between.isEmpty() ? left : between));
        }
        return FaultDomain.ofLinks(cables, network);
    }

    private String alternatives(List<Integer> ports) {
        List<String> links = ports.stream()
                .filter(port -> network.peer(port) != Network.NONE)
                .map(port -> network.portName(port) + " -- " + network.portName(network.peer(port)))
                .toList();
        return links.isEmpty()
                ? ""
                : links.stream()
                        .limit(MAX_SHOWN)
                        .collect(joining(", ", "there is ", links.size() > MAX_SHOWN ? ", ..." : ""));
    }

    private boolean isAt(int port, Optional<Integer> stated) {
        return stated.isEmpty() || network.hasNumber(port, stated.get());
    }

    /** A bare number names a switch. */
    private List<Integer> ports(Value end, ProblemSite site) {
        boolean isHost = network.hostNames().declares(end);
        int[] nodes = (isHost ? network.hostNames() : network.switchNames()).select(end, site);
        if (nodes.length > 1) {
            throw site.reject(
                    Rule.WRONG_TYPE, "a link's end must be one node, but is " + end, "write a line for each link");
        }
        return isHost
                ? network.endpointNames()
                        .of(nodes[0])
                        .map(network::endpointPort)
                        .boxed()
                        .toList()
                : IntStream.range(network.port(nodes[0], 0), network.port(nodes[0] + 1, 0))
                        .boxed()
                        .toList();
    }

    private double share(Settings event, FaultDomain part, ProblemSite site) {
        ProblemSite to = FaultSchema.TO.in(site);
        if (event.get(FaultSchema.ACTION) != Fault.Action.DEGRADE) {
            if (event.has(FaultSchema.TO)) {
                throw to.reject(Rule.CONFLICTING_PROPERTIES, "only `degrade` takes a rate", "remove `to ...`");
            }
            return 1;
        }
        if (part.links().isEmpty()) {
            throw site.reject(Rule.WRONG_TYPE, "only a link can be degraded", "write `degrade link a -- b to 50%`");
        }
        Quantity rate = event.find(FaultSchema.TO)
                .orElseThrow(() -> site.reject(Rule.MISSING_PROPERTY, "`degrade` needs a rate", "add `to 50%`"));
        if (rate.dimension() == Dimension.SCALAR) {
            return rate.base().doubleValue();
        }
        double full = linkRate.applyAsDouble(part.links().get(0));
        if (Double.isNaN(full)) {
            throw to.reject(Rule.WRONG_UNIT, "a link of a flit fabric has no data rate", "give a share, such as `50%`");
        }
        double share = rate.base().doubleValue() / Byte.SIZE / full;
        if (share < FaultSchema.LEAST_SHARE || share > 1) {
            throw to.reject(
                    Rule.OUT_OF_RANGE,
                    "the rate must be from 1%% to 100%% of the link's %s, but is %s"
                            .formatted(DataRates.format(full), rate),
                    "");
        }
        return share;
    }
}
