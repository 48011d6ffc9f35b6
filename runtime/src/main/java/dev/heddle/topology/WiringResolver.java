package dev.heddle.topology;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the cables of a {@link WiredTopology} into a network: resolves their ends and hands out ports. */
final class WiringResolver {
    private final ProblemSite fabric;
    private final NodeNames switches = new NodeNames("switch");
    private final NodeNames hosts = new NodeNames("host");
    private final List<NodePorts> switchSockets = new ArrayList<>();
    private final List<NodePorts> hostSockets = new ArrayList<>();

    /** The ports of one node. */
    private record NodePorts(boolean host, int node, int limit, BitSet taken) {}

    /** One end of a bundle of parallel cables; {@code ports} is filled in as they are handed out. */
    private record End(NodePorts sockets, Optional<Integer> pin, List<Integer> ports, ProblemSite site) {}

    private record ParallelLinks(End left, End right, Settings settings) {}

    WiringResolver(List<Settings> nodes, ProblemSite fabric) {
        this.fabric = fabric;
        ProblemSite.attemptAll(
                nodes.size(),
                i -> declare(nodes.get(i), WiredTopology.NODES.in(fabric).at(i)));
        if (switches.count() == 0) {
            throw fabric.reject(
                    Rule.MISSING_PROPERTY,
                    "a fabric needs a `topology`, or switches and links of its own",
                    "for example `topology = mesh(8, 8)`");
        }
    }

    private String declare(Settings node, ProblemSite site) {
        String name = node.get(WiredTopology.NAME);
        if (switches.declared().contains(name) || hosts.declared().contains(name)) {
            throw WiredTopology.NAME.in(site).reject(Rule.DUPLICATE_NAME, "there is already a node `" + name + "`", "");
        }
        boolean host = node.get(WiredTopology.KIND) == WiredTopology.Kind.HOST;
        NodeNames names = host ? hosts : switches;
        List<NodePorts> sockets = host ? hostSockets : switchSockets;
        List<Integer> shape = Stream.concat(
                        node.find(WiredTopology.SIZE).stream(),
                        node.find(WiredTopology.INNER_SIZES).orElse(List.of()).stream())
                .toList();
        Network.checkLimit("dimensions", shape.size(), NodeNames.MAX_DIMENSIONS, site);
        Network.checkLimit(
                host ? "hosts" : "switches",
                names.count() + shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b),
                Network.MAX_NODES,
                site);
        names.declare(name, shape);
        int limit = node.get(WiredTopology.OF_NODE).find(WiredTopology.PORTS).orElse(Network.MAX_RADIX);
        while (sockets.size() < names.count()) {
            sockets.add(new NodePorts(host, sockets.size(), limit, new BitSet(0)));
        }
        return name;
    }

    Network connect(List<Settings> cables) {
        Network.checkLimit(
                "ports",
                2
                        * cables.stream()
                                .mapToDouble(cable ->
                                        cable.get(WiredTopology.OF_CABLE).get(WiredTopology.COUNT))
                                .sum(),
                Network.MAX_PORTS,
                fabric);
        List<ParallelLinks> bundles = ProblemSite.attemptAll(
                cables.size(),
                i -> bundle(cables.get(i), WiredTopology.CABLES.in(fabric).at(i)));
        ProblemSite.attemptAll(bundles.size(), i -> plug(bundles.get(i), true));
        ProblemSite.attemptAll(bundles.size(), i -> plug(bundles.get(i), false));
        Network.checkLimit(
                "switch ports",
                switchSockets.stream()
                        .mapToDouble(sockets -> sockets.taken().length())
                        .sum(),
                Network.MAX_PORTS,
                fabric);
        Endpoints endpoints = new Endpoints(
                hosts, host -> hostSockets.get(host).taken().stream().map(port -> port + 1));
        Network.checkLimit("endpoints", endpoints.count(), Network.MAX_NODES, fabric);
        Network.Builder builder = new Network.Builder(
                switches, endpoints, s -> switchSockets.get(s).taken().length());
        for (int cable = 0; cable < bundles.size(); cable++) {
            ParallelLinks bundle = bundles.get(cable);
            int latency = bundle.settings()
                    .find(WiredTopology.LENGTH)
                    .map(LinkLatency::ofLength)
                    .or(() -> bundle.settings().find(WiredTopology.LATENCY))
                    .orElse(0);
            for (int i = 0; i < bundle.left().ports().size(); i++) {
                int left = port(bundle.left(), i, endpoints, builder);
                int right = port(bundle.right(), i, endpoints, builder);
                builder.lead(left, right, latency, cable);
                builder.lead(
                        right,
                        left,
                        bundle.settings().find(WiredTopology.RETURN_LATENCY).orElse(latency),
                        cable);
            }
        }
        return builder.build();
    }

    private static int port(End end, int cable, Endpoints endpoints, Network.Builder builder) {
        NodePorts sockets = end.sockets();
        return sockets.host()
                ? builder.endpointPort(endpoints.at(sockets.node(), end.ports().get(cable) + 1))
                : builder.port(sockets.node(), end.ports().get(cable));
    }

    private ParallelLinks bundle(Settings cable, ProblemSite site) {
        List<End> ends = ProblemSite.attemptAll(
                2,
                side -> side == 0
                        ? end(cable, WiredTopology.LEFT, WiredTopology.LEFT_PORT, site)
                        : end(cable, WiredTopology.RIGHT, WiredTopology.RIGHT_PORT, site));
        if (ends.stream().allMatch(end -> end.sockets().host())) {
            throw site.reject(Rule.BAD_LINK, "this link joins two hosts", "put a switch between them");
        }
        return new ParallelLinks(ends.get(0), ends.get(1), cable.get(WiredTopology.OF_CABLE));
    }

    private End end(Settings cable, Parameter<Value> side, Parameter<Integer> pin, ProblemSite cableSite) {
        ProblemSite site = side.in(cableSite);
        Value node = cable.get(side);
        String name = node instanceof Value.Selection selection ? selection.name() : node.toString();
        boolean host = hosts.declared().contains(name);
        if (!host && !switches.declared().contains(name)) {
            List<String> known = Stream.concat(switches.declared().stream(), hosts.declared().stream())
                    .toList();
            throw site.reject(
                    Rule.UNKNOWN_NAME, "there is no switch or host `" + name + "`", Spelling.hint(name, known));
        }
        int[] selected = (host ? hosts : switches).select(node, site);
        if (selected.length > 1) {
            throw site.reject(
                    Rule.WRONG_TYPE,
                    "`" + node + "` is an array, but a link's end is one node",
                    "write `" + (host ? hosts : switches).name(selected[0]) + "`");
        }
        return new End((host ? hostSockets : switchSockets).get(selected[0]), cable.find(pin), new ArrayList<>(), site);
    }

    private ParallelLinks plug(ParallelLinks bundle, boolean pinned) {
        for (End end : List.of(bundle.left(), bundle.right())) {
            for (int i = 0;
                    end.pin().isPresent() == pinned && i < bundle.settings().get(WiredTopology.COUNT);
                    i++) {
                take(
                        end,
                        pinned
                                ? end.pin().orElseThrow() - 1 + i
                                : end.sockets().taken().nextClearBit(0));
            }
        }
        return bundle;
    }

    private void take(End end, int port) {
        NodePorts sockets = end.sockets();

        if (port >= sockets.limit()) {
            String fault = end.pin().isPresent()
                    ? "%s has no port %d".formatted(name(sockets), port + 1)
                    : name(sockets) + " has more links than ports";
            throw end.site().reject(Rule.PORT_CONFLICT, fault, "its ports are 1 to " + sockets.limit());
        }
        if (sockets.taken().get(port)) {
            throw end.site()
                    .reject(Rule.PORT_CONFLICT, "port %d of %s is used twice".formatted(port + 1, name(sockets)), "");
        }
        sockets.taken().set(port);
        end.ports().add(port);
    }

    private String name(NodePorts sockets) {
        return (sockets.host() ? hosts : switches).name(sockets.node());
    }
}
