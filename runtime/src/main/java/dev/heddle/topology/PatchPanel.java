package dev.heddle.topology;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the cables of a {@link Wiring} into a network: resolves their ends and hands out ports. */
final class PatchPanel {
    private final Site fabric;
    private final NodeNames switches = new NodeNames("switch");
    private final NodeNames hosts = new NodeNames("host");
    private final List<Sockets> switchSockets = new ArrayList<>();
    private final List<Sockets> hostSockets = new ArrayList<>();

    /** The ports of one node. */
    private record Sockets(boolean host, int node, int limit, BitSet taken) {}

    /** One end of a bundle of parallel cables; {@code ports} is filled in as they are handed out. */
    private record End(Sockets sockets, Optional<Integer> pin, List<Integer> ports, Site site) {}

    private record Bundle(End left, End right, Settings settings) {}

    PatchPanel(List<Settings> nodes, Site fabric) {
        this.fabric = fabric;
        Site.attemptAll(
                nodes.size(), i -> declare(nodes.get(i), Wiring.NODES.in(fabric).at(i)));
        if (switches.count() == 0) {
            throw fabric.reject(
                    Rule.MISSING_PROPERTY,
                    "a fabric needs a `topology`, or switches and links of its own",
                    "for example `topology = mesh(8, 8)`");
        }
    }

    private String declare(Settings node, Site site) {
        String name = node.get(Wiring.NAME);
        if (switches.declared().contains(name) || hosts.declared().contains(name)) {
            throw Wiring.NAME.in(site).reject(Rule.DUPLICATE_NAME, "there is already a node `" + name + "`", "");
        }
        boolean host = node.get(Wiring.KIND) == Wiring.Kind.HOST;
        NodeNames names = host ? hosts : switches;
        List<Sockets> sockets = host ? hostSockets : switchSockets;
        Network.checkLimit(
                host ? "hosts" : "switches",
                (double) names.count() + node.find(Wiring.SIZE).orElse(1),
                Network.MAX_NODES,
                site);
        names.declare(name, node.find(Wiring.SIZE));
        int limit = node.get(Wiring.OF_NODE).find(Wiring.PORTS).orElse(Network.MAX_RADIX);
        while (sockets.size() < names.count()) {
            sockets.add(new Sockets(host, sockets.size(), limit, new BitSet(0)));
        }
        return name;
    }

    Network connect(List<Settings> cables) {
        Network.checkLimit(
                "ports",
                2
                        * cables.stream()
                                .mapToDouble(cable -> cable.get(Wiring.OF_CABLE).get(Wiring.COUNT))
                                .sum(),
                Network.MAX_PORTS,
                fabric);
        List<Bundle> bundles = Site.attemptAll(
                cables.size(),
                i -> bundle(cables.get(i), Wiring.CABLES.in(fabric).at(i)));
        Site.attemptAll(bundles.size(), i -> plug(bundles.get(i), true));
        Site.attemptAll(bundles.size(), i -> plug(bundles.get(i), false));
        Network.checkLimit(
                "switch ports",
                switchSockets.stream()
                        .mapToDouble(sockets -> sockets.taken().length())
                        .sum(),
                Network.MAX_PORTS,
                fabric);
        Network.Builder builder = new Network.Builder(
                switches, hosts, s -> switchSockets.get(s).taken().length());
        for (int cable = 0; cable < bundles.size(); cable++) {
            Bundle bundle = bundles.get(cable);
            int latency = bundle.settings()
                    .find(Wiring.LENGTH)
                    .map(LinkLatency::ofLength)
                    .or(() -> bundle.settings().find(Wiring.LATENCY))
                    .orElse(0);
            for (int i = 0; i < bundle.left().ports().size(); i++) {
                int left = port(bundle.left(), i, builder);
                int right = port(bundle.right(), i, builder);
                builder.lead(left, right, latency, cable);
                builder.lead(
                        right,
                        left,
                        bundle.settings().find(Wiring.RETURN_LATENCY).orElse(latency),
                        cable);
            }
        }
        return builder.build();
    }

    private static int port(End end, int cable, Network.Builder builder) {
        Sockets sockets = end.sockets();
        return sockets.host()
                ? builder.hostPort(sockets.node())
                : builder.port(sockets.node(), end.ports().get(cable));
    }

    private Bundle bundle(Settings cable, Site site) {
        List<End> ends = Site.attemptAll(
                2,
                side -> side == 0
                        ? end(cable, Wiring.LEFT, Wiring.LEFT_PORT, site)
                        : end(cable, Wiring.RIGHT, Wiring.RIGHT_PORT, site));
        if (ends.stream().allMatch(end -> end.sockets().host())) {
            throw site.reject(Rule.BAD_LINK, "this link joins two hosts", "put a switch between them");
        }
        return new Bundle(ends.get(0), ends.get(1), cable.get(Wiring.OF_CABLE));
    }

    private End end(Settings cable, Parameter<Value> side, Parameter<Integer> pin, Site cableSite) {
        Site site = side.in(cableSite);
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
                    "`" + name + "` is an array, but a link's end is one node",
                    "write `" + name + "[0]`");
        }
        return new End((host ? hostSockets : switchSockets).get(selected[0]), cable.find(pin), new ArrayList<>(), site);
    }

    private Bundle plug(Bundle bundle, boolean pinned) {
        for (End end : List.of(bundle.left(), bundle.right())) {
            for (int i = 0;
                    end.pin().isPresent() == pinned && i < bundle.settings().get(Wiring.COUNT);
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
        Sockets sockets = end.sockets();
        if (sockets.host() && !sockets.taken().isEmpty()) {
            throw end.site()
                    .reject(
                            Rule.BAD_LINK,
                            name(sockets) + " has a link already, and a host has only one",
                            "declare a second host for a second port");
        }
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

    private String name(Sockets sockets) {
        return (sockets.host() ? hosts : switches).name(sockets.node());
    }
}
