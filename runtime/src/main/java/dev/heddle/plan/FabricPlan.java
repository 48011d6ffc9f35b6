package dev.heddle.plan;

import dev.heddle.capacity.LevelFigures;
import dev.heddle.capacity.Routes;
import dev.heddle.capacity.Subnet;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.engine.flit.FlitFabric;
import dev.heddle.engine.flit.SwitchDesign;
import dev.heddle.fault.Schedule;
import dev.heddle.fault.ScheduleReader;
import dev.heddle.fault.StatedFaults;
import dev.heddle.layout.Layout;
import dev.heddle.layout.LayoutReader;
import dev.heddle.layout.LayoutRules;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.Readings;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.Terrain;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Components;
import dev.heddle.topology.Identities;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.topology.Topology;
import dev.heddle.topology.Wiring;
import dev.heddle.traffic.Medium;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A fabric with its links laid.
 *
 * @param subnet present for an InfiniBand fabric
 */
public record FabricPlan(
        String name,
        Settings properties,
        Topology topology,
        Network network,
        Optional<Subnet> subnet,
        Optional<Layout> layout) {
    /** Applies the rules that hold for every fabric and layout, used or not. */
    public static FabricPlan of(Installation installation, Site root) {
        Settings fabric = installation.fabric();
        Site site = Configuration.FABRIC.in(root);
        Settings properties = fabric.get(FabricSchema.SETTINGS);
        boolean generated = properties.has(FabricSchema.TOPOLOGY);
        Site topologySite = FabricSchema.TOPOLOGY.in(FabricSchema.SETTINGS.in(site));
        if (generated
                && !(fabric.get(Wiring.NODES).isEmpty()
                        && fabric.get(Wiring.CABLES).isEmpty())) {
            throw topologySite.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "a fabric has either a `topology` or nodes and links of its own, not both",
                    "");
        }
        Topology topology = installation.topology();
        Network bare = topology.build(generated ? topologySite : site);
        Site layoutSite = Installation.layoutSite(root);
        Optional<Layout> layout =
                installation.layout().map(stated -> new LayoutReader(stated, topology, bare, layoutSite).read());
        layout.ifPresent(laid -> LayoutRules.check(laid, layoutSite));
        Network network = layout.map(Layout::withDelays).orElse(bare);
        warnOfPartition(network, site);
        return new FabricPlan(
                fabric.get(FabricSchema.NAME),
                properties,
                topology,
                network,
                properties.find(FabricSchema.STANDARD).map(standard -> Subnet.of(fabric, topology, network, site)),
                layout);
    }

    private static void warnOfPartition(Network network, Site site) {
        Components components = new Components(network);
        NodeNames hosts = network.hostNames();
        IntStream.range(0, network.hosts())
                .filter(host -> !components.joinsHosts(0, host))
                .findFirst()
                .ifPresent(host -> site.report(
                        Rule.PARTITION,
                        network.switchOfHost(host) == Network.NONE
                                ? hosts.name(host) + " has no link"
                                : "no path leads from %s to %s".formatted(hosts.name(0), hosts.name(host)),
                        "packets that have no path are dropped at their source"));
    }

    public Readings metrics() {
        Readings readings = FabricMetrics.of(topology, network);
        subnet.ifPresent(found -> LevelFigures.report(found, readings));
        return readings;
    }

    /** The link at a port of a fabric with a layout. */
    public Layout.Cable cable(int port) {
        return layout.orElseThrow().cable(port, linkRate(port));
    }

    Medium medium() {
        return subnet.<Medium>map(Subnet::hardware).orElse(Medium.FLITS);
    }

    /** The routing that the switches forward by, held to the rules for routings. Only for an InfiniBand fabric. */
    public Routing checkedRouting(Site site) {
        return CreditLoopRule.check(
                network, routedSubnet(false, site).routes().orElseThrow().routing(), true, routingSite(site));
    }

    public Identities identities() {
        return new Identities(topology, network);
    }

    /** A subnet keeps quiet about its routing; fitting it again says what is wrong. */
    Subnet routedSubnet(boolean underFaults, Site site) {
        Subnet found = subnet.orElseThrow();

        return new Subnet(
                found.hardware(),
                found.qos(),
                found.arbitration(),
                Optional.of(
                        Routes.fit(routing(underFaults), topology, found.hardware(), found.qos(), routingSite(site))));
    }

    private RoutingAlgorithm routing(boolean underFaults) {
        RoutingAlgorithm named = properties.get(FabricSchema.ROUTING);
        return underFaults ? named.underFaults() : named;
    }

    /** Random faults that state no end stop at the horizon. */
    Schedule schedule(Settings faults, long horizon, Site site) {
        return new ScheduleReader(network, medium().clock(), site)
                .read(faults, new StatedFaults(network, this::linkRate, layout.map(Layout::racks)), horizon);
    }

    /** Of the link out of a port, in bytes per picosecond; NaN on a flit fabric. */
    private double linkRate(int port) {
        return subnet.map(found -> found.hardware().linkRate(port)).orElse(Double.NaN);
    }

    FlitFabric withFlitSwitches(boolean underFaults, Site site) {
        SwitchDesign design = SwitchDesign.of(properties.get(FabricSchema.SWITCHES));
        FlitFabric.checkSize(network, design, site);
        Settings links = properties.get(FabricSchema.LINKS);
        LinkLatency latency = new LinkLatency(links.get(FabricSchema.LATENCY), links.get(FabricSchema.HOST_LATENCY));
        Routing routing = routing(underFaults)
                .fit(new Terrain(topology, network, latency, design.channels(), false), routingSite(site));
        return new FlitFabric(network, latency, design, routing);
    }

    public static Site routingSite(Site fabric) {
        return FabricSchema.ROUTING.in(FabricSchema.SETTINGS.in(fabric));
    }
}
