package dev.heddle.configuration;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Types;
import dev.heddle.engine.flit.SwitchDesign;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.Routings;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Topologies;
import dev.heddle.topology.Topology;
import dev.heddle.topology.Wiring;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;

/** What a {@code fabric} holds. */
public final class FabricSchema {
    public static final Parameter<Integer> LATENCY = Parameter.of(
            "latency",
            LinkLatency.TYPE,
            Quantity.of(1, Unit.CYCLES),
            "Of a link between switches, for flits and for credits.");
    public static final Parameter<Integer> HOST_LATENCY = Parameter.of(
            "host_latency", LinkLatency.TYPE, Quantity.of(1, Unit.CYCLES), "Of a link between a host and its switch.");
    public static final Schema LINK_DEFAULTS = Schema.of("`links`", LATENCY, HOST_LATENCY);

    public static final Parameter<Topology> TOPOLOGY = Parameter.optional(
            "topology", Topologies.ALL, "A generated shape. Leave it out to declare switches, hosts and links.");
    public static final Parameter<RoutingAlgorithm> ROUTING =
            Parameter.of("routing", Routings.ALL, Value.Term.of(Routings.AUTO.name()), "How packets find their way.");
    public static final Parameter<Settings> SWITCHES =
            Parameter.block("switches", SwitchDesign.SCHEMA, "A block: what all switches are like.");
    public static final Parameter<Settings> LINKS =
            Parameter.block("links", LINK_DEFAULTS, "A block: what links are like unless they say otherwise.");
    public static final Schema PROPERTIES = Schema.of("a fabric", TOPOLOGY, ROUTING, SWITCHES, LINKS)
            .advising(
                    "it belongs inside `switches { ... }`",
                    SwitchDesign.SCHEMA.names().toArray(String[]::new))
            .advising("it belongs inside `links { ... }`", LINK_DEFAULTS.names().toArray(String[]::new));

    public static final Parameter<String> NAME = Parameter.required("name", Types.NAME, "The fabric's name.");
    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", PROPERTIES, "The fabric's properties.");
    public static final Schema SCHEMA = Schema.of("a fabric", NAME, SETTINGS, Wiring.NODES, Wiring.CABLES);

    private FabricSchema() {}
}
