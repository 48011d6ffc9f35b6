package dev.heddle.configuration;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.metric.energy.EnergyModel;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.algorithm.RoutingCatalog;
import dev.heddle.topology.HostProperties;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Topology;
import dev.heddle.topology.WiredTopology;
import dev.heddle.topology.generator.TopologyCatalog;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/** What a {@code fabric} holds. With a {@code standard} it is an InfiniBand fabric, and its blocks hold other things. */
public final class FabricSchema {
    /** For what only an InfiniBand fabric has. */
    public static final String NEEDS_STANDARD =
            "it needs an InfiniBand fabric: add `standard = infiniband(EDR)` to the fabric";

    private static final ValueType<Integer> CYCLES = QuantityTypes.count(1, LinkLatency.MAX_CYCLES, Unit.CYCLES);

    /** A lone value stays one, so that its configuration is that of earlier releases. */
    public static final Parameter<List<Integer>> LATENCY = Parameter.of(
            "latency",
            ValueTypes.oneOrList(CYCLES),
            Quantity.of(1, Unit.CYCLES),
            "Of a link between switches, for flits and for credits. A grid may have a list, with one for each dimension.");

    public static final Parameter<Integer> HOST_LATENCY = Parameter.of(
            "host_latency", CYCLES, Quantity.of(1, Unit.CYCLES), "Of a link between a host and its switch.");
    public static final Schema LINK_DEFAULTS =
            Schema.of("`links`", LATENCY, HOST_LATENCY).advising(NEEDS_STANDARD, PortHardware.LINKS.names());

    public static final Parameter<InfiniBandStandard> STANDARD = Parameter.optional(
            "standard",
            InfiniBandStandard.ALL,
            "Makes this an InfiniBand fabric. Without it, switches move flits and time is in cycles.");
    public static final Parameter<Topology> TOPOLOGY = Parameter.optional(
            "topology", TopologyCatalog.ALL, "A generated shape. Leave it out to declare switches, hosts and links.");
    public static final Parameter<RoutingAlgorithm> ROUTING = Parameter.of(
            "routing", RoutingCatalog.ALL, Value.Term.of(RoutingCatalog.AUTO.name()), "How packets find their way.");
    public static final Parameter<Settings> SWITCHES =
            Parameter.block("switches", SwitchDesign.SCHEMA, "A block: what all switches are like.");
    public static final Parameter<Settings> LINKS =
            Parameter.block("links", LINK_DEFAULTS, "A block: what links are like unless they say otherwise.");
    public static final Parameter<Settings> HOSTS = Parameter.block(
            "hosts", PortHardware.HOSTS, "A block: what hosts and their links are like unless they say otherwise.");
    /** Without a default, so that a fabric which leaves it out has the configuration that it had in earlier releases. */
    private static final Parameter<Settings> FLIT_HOSTS = HOSTS.holding(
                    HostProperties.ON_FLITS.advising(NEEDS_STANDARD, PortHardware.HOSTS.names()))
            .withoutDefault();

    public static final Parameter<String> QOS_NAME = Parameter.optional(
            "qos", ValueTypes.NAME, "The lanes, levels and tables; one lane for all traffic if left out.");
    public static final Parameter<String> POLICY_NAME = Parameter.optional(
            "policy",
            ValueTypes.NAME,
            "The partitions, and the level of each application; all hosts may talk if left out.");
    public static final Parameter<Double> MAX_OVERSUBSCRIPTION = Parameter.optional(
            "max_oversubscription",
            QuantityTypes.real(0.01, 1000, Unit.NONE),
            "Warns of a switch whose hosts' links are more than this times as fast as its other links.");

    public static final Parameter<EnergyModel> ENERGY = Parameter.optional(
            "energy",
            EnergyModel.ALL,
            "What the events of a flit fabric cost. Its experiments then report their energy.");

    public static final Schema FLIT_PROPERTIES = Schema.of(
                    "a fabric", STANDARD, TOPOLOGY, ROUTING, SWITCHES, FLIT_HOSTS, LINKS, ENERGY)
            .advising("it belongs inside `switches { ... }`", SwitchDesign.SCHEMA.names())
            .advising(
                    "the number of virtual channels is `channels`, inside `switches { ... }`",
                    List.of("vcs", "num_vcs"))
            .advising("it belongs inside `links { ... }`", LINK_DEFAULTS.names())
            .advising(NEEDS_STANDARD, List.of(QOS_NAME.name(), POLICY_NAME.name(), MAX_OVERSUBSCRIPTION.name()))
            .advising("it belongs inside `hosts { ... }`", HostProperties.ON_FLITS.names());
    public static final Schema INFINIBAND_PROPERTIES = Schema.of(
                    "a fabric",
                    STANDARD,
                    TOPOLOGY,
                    ROUTING,
                    QOS_NAME,
                    POLICY_NAME,
                    MAX_OVERSUBSCRIPTION,
                    SWITCHES.holding(PortHardware.SWITCHES.advising(
                            "it belongs to a flit fabric, one without `standard`", SwitchDesign.SCHEMA.names())),
                    HOSTS,
                    LINKS.holding(PortHardware.LINKS))
            .advising("it belongs inside `switches { ... }`", PortHardware.SWITCHES.names())
            .advising("it belongs inside `hosts { ... }`", HostProperties.ON_FLITS.names())
            .advising(
                    "it is an argument of `infiniband(...)`",
                    InfiniBandStandard.ALL.entries().get(0).arguments().names());

    public static final Parameter<String> NAME = Parameter.required("name", ValueTypes.NAME, "The fabric's name.");
    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", FLIT_PROPERTIES, "The fabric's properties.");
    public static final Parameter<Settings> QOS =
            Parameter.optional("qos", QosSchema.SCHEMA, "The qos that the properties name.");

    public static final Parameter<Settings> POLICY =
            Parameter.optional("policy", PolicySchema.SCHEMA, "The policy that the properties name.");
    private static final Schema FLIT = Schema.of("a fabric", NAME, SETTINGS, WiredTopology.NODES, WiredTopology.CABLES);
    private static final Schema INFINIBAND = Schema.of(
            "a fabric",
            NAME,
            SETTINGS.holding(INFINIBAND_PROPERTIES),
            WiredTopology.nodes(PortHardware.SWITCH, PortHardware.HOST),
            WiredTopology.cables(PortHardware.LINK),
            QOS,
            POLICY);

    public static final ValueType<Settings> SCHEMA =
            Schema.chosenBy((fabric, clock) -> clock == Dimension.CYCLES ? FLIT : INFINIBAND);

    private FabricSchema() {}

    /** How a fabric, which need not have been checked, counts time. */
    public static Dimension clock(Value fabric) {
        return fabric.find(SETTINGS.name())
                        .flatMap(settings -> settings.find(STANDARD.name()))
                        .isPresent()
                ? Dimension.TIME
                : Dimension.CYCLES;
    }
}
