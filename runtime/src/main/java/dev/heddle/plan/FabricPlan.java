package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.fault.FaultEventResolver;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultScheduleReader;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetRoutes;
import dev.heddle.layout.LayoutRules;
import dev.heddle.layout.RackLayout;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.ServiceLevelMetrics;
import dev.heddle.plan.bandwidth.BandwidthMetrics;
import dev.heddle.plan.bandwidth.LinkRates;
import dev.heddle.plan.layout.FlitLinks;
import dev.heddle.plan.layout.FloorReader;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.routing.analysis.CreditLoopRule;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Endpoints;
import dev.heddle.topology.HostProperties;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.Topology;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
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
        Optional<RackLayout> layout) {
    /** Applies the rules that hold for every fabric and layout, used or not. */
    public static FabricPlan of(NetworkSpec spec, ProblemSite root) {
        Settings fabric = spec.fabric();
        ProblemSite site = Configuration.FABRIC.in(root);
        Settings properties = fabric.get(FabricSchema.SETTINGS);
        Topology topology = spec.topology();
        Network laid = FloorReader.build(fabric, site);
        Network bare = properties.has(FabricSchema.STANDARD) ? laid : FlitLinks.apply(properties, topology, laid, site);
        ProblemSite layoutSite = Configuration.LAYOUT.in(root);
        Optional<RackLayout> layout = spec.layout().map(stated -> FloorReader.read(stated, fabric, bare, layoutSite));
        layout.ifPresent(racks -> LayoutRules.check(racks, layoutSite));
        Network network = layout.map(RackLayout::withDelays).orElse(bare);
        warnOfPartition(network, site);
        return new FabricPlan(
                fabric.get(FabricSchema.NAME),
                properties,
                topology,
                network,
                properties
                        .find(FabricSchema.STANDARD)
                        .map(standard -> SubnetReader.read(fabric, topology, network, site)),
                layout);
    }

    private static void warnOfPartition(Network network, ProblemSite site) {
        ConnectedComponents components = new ConnectedComponents(network);
        Endpoints hosts = network.endpointNames();
        // The largest part stands for the fabric, so that the hosts which are cut off from it are the ones named.
        int[] sizes = new int[network.switches()];
        int[] linked = IntStream.range(0, network.endpoints())
                .filter(host -> network.switchOfEndpoint(host) != Network.NONE)
                .toArray();
        IntUnaryOperator part = host -> components.ofSwitch(network.switchOfEndpoint(host));
        IntStream.of(linked).forEach(host -> sizes[part.applyAsInt(host)]++);
        int inLargest = IntStream.of(linked)
                .reduce((best, host) -> sizes[part.applyAsInt(host)] > sizes[part.applyAsInt(best)] ? host : best)
                .orElse(0);
        site.reportEach(
                Rule.PARTITION,
                IntStream.range(0, network.endpoints())
                        .filter(host -> !components.joinsHosts(inLargest, host))
                        .boxed()
                        .toList(),
                host -> network.switchOfEndpoint(host) == Network.NONE
                        ? hosts.name(host) + " has no link"
                        : "no path leads from %s to %s".formatted(hosts.name(inLargest), hosts.name(host)),
                "packets that have no path are dropped at their source");
    }

    public MetricValues metrics() {
        MetricValues values = FabricMetrics.of(topology, network);
        BandwidthMetrics.report(topology, linkRates(), values);
        subnet.ifPresent(found -> ServiceLevelMetrics.report(found, values));
        return values;
    }

    LinkRates linkRates() {
        return new LinkRates(network, subnet.map(Subnet::hardware));
    }

    SourceContext sourceContext() {
        return subnet.<SourceContext>map(Subnet::hardware).orElse(SourceContext.FLITS);
    }

    /** The routing that the switches forward by, held to the rules for routings. Only for an InfiniBand fabric. */
    public Routing checkedRouting(ProblemSite site) {
        return CreditLoopRule.check(
                network, routedSubnet(false, site).routes().orElseThrow().routing(), true, routingSite(site));
    }

    Cluster cluster() {
        return new Cluster(topology, network, sourceContext(), hostProperties());
    }

    public HostProperties hostProperties() {
        return HostProperties.of(
                properties.find(FabricSchema.HOSTS).orElse(Settings.EMPTY),
                sourceContext().clock());
    }

    public NodeIdentities identities() {
        return new NodeIdentities(
                topology, network, properties.find(FabricSchema.HOSTS).orElse(Settings.EMPTY));
    }

    /** A subnet does not report a routing that does not fit it, so this fits it again to get the error. */
    Subnet routedSubnet(boolean underFaults, ProblemSite site) {
        Subnet found = subnet.orElseThrow();

        return new Subnet(
                found.hardware(),
                found.qos(),
                found.arbitration(),
                found.policy(),
                Optional.of(SubnetRoutes.fit(
                        routing(underFaults), topology, found.hardware(), found.qos(), routingSite(site))));
    }

    private RoutingAlgorithm routing(boolean underFaults) {
        RoutingAlgorithm named = properties.get(FabricSchema.ROUTING);
        return underFaults ? named.underFaults() : named;
    }

    /** Random faults that state no end stop at the horizon. */
    FaultSchedule schedule(Settings faults, long horizon, ProblemSite site) {
        return new FaultScheduleReader(network, sourceContext().clock(), site)
                .read(faults, new FaultEventResolver(network, this::linkRate, layout), horizon);
    }

    /** Of the link out of a port, in bytes per picosecond; NaN on a flit fabric. */
    private double linkRate(int port) {
        return subnet.map(found -> found.hardware().linkRate(port)).orElse(Double.NaN);
    }

    FlitFabric withFlitSwitches(boolean underFaults, ProblemSite site) {
        SwitchDesign design = SwitchDesign.of(properties.get(FabricSchema.SWITCHES));
        FlitFabric.checkSize(network, design, site);
        RoutingContext context = flitContext();
        Routing routing = routing(underFaults).fit(context, routingSite(site));
        if (routing instanceof OpenSmRouting managed) {
            managed.check(routingSite(site));
        }
        return new FlitFabric(network, context.latency(), design, routing, List.of());
    }

    RoutingContext flitContext() {
        SwitchDesign design = SwitchDesign.of(properties.get(FabricSchema.SWITCHES));
        Settings links = properties.get(FabricSchema.LINKS);
        return new RoutingContext(
                topology,
                network,
                new LinkLatency(links.get(FabricSchema.LATENCY).get(0), links.get(FabricSchema.HOST_LATENCY)),
                design.channels(),
                design.buffer(),
                false);
    }

    /** What {@code routing = auto} stands for, on the fabric that an experiment has prepared. */
    Optional<String> routingChoice(PreparedFabric prepared, boolean underFaults) {
        return routing(underFaults)
                .choice(
                        prepared instanceof PacketFabric packets
                                ? SubnetRoutes.context(topology, packets.hardware(), packets.classes())
                                : flitContext());
    }

    public static ProblemSite routingSite(ProblemSite fabric) {
        return FabricSchema.ROUTING.in(FabricSchema.SETTINGS.in(fabric));
    }
}
