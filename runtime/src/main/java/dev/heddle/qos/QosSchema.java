package dev.heddle.qos;

import dev.heddle.catalog.Amounts;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.metric.Rates;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@code qos} holds. */
public final class QosSchema {
    public static final int MANAGEMENT_LANE = 15;

    private static final Type<List<Map.Entry<String, Integer>>> TABLE =
            Types.list(Types.pair(Types.NAME, Amounts.count(0, Tables.MAX_WEIGHT), Optional.empty()));

    public static final Parameter<String> NAME =
            Parameter.required("name", Types.NAME, "The name of the qos, lane or level.");
    public static final Parameter<Integer> NUMBER =
            Parameter.required("number", Amounts.count(0, MANAGEMENT_LANE), "The number of the lane or level.");
    public static final Parameter<String> LANE =
            Parameter.required("lane", Types.NAME, "The lane of a level or threshold.");

    public static final Parameter<Boolean> SHARED = Parameter.of(
            "shared",
            Types.FLAG,
            new Value.Flag(false),
            "The lane carries no level of its own, and is lent to lanes that reach their threshold.");
    public static final Schema LANE_PROPERTIES = Schema.of("a lane", SHARED);
    public static final Parameter<Settings> OF_LANE =
            Parameter.block("settings", LANE_PROPERTIES, "The lane's properties.");

    public static final Parameter<TrafficClass> CLASS = Parameter.of(
            "class", Types.choice(TrafficClass.class), Value.Term.of("best_effort"), "What the level is for.");
    public static final Parameter<Double> BANDWIDTH = Parameter.optional(
            "bandwidth",
            Rates.POSITIVE,
            "The least wire rate that the level must get on every link while all others saturate it. It is not policed, and not per source.");
    public static final Parameter<Long> DEADLINE = Parameter.optional(
            "deadline",
            Amounts.time(1),
            "Bounds the sum, over the longest path, of the fixed delays and the worst waits of a packet at the head of its lane.");
    public static final Schema LEVEL_PROPERTIES = Schema.of("a level", CLASS, BANDWIDTH, DEADLINE);
    public static final Parameter<Settings> OF_LEVEL =
            Parameter.block("settings", LEVEL_PROPERTIES, "The level's properties.");

    public static final Parameter<List<Map.Entry<String, Integer>>> HIGH = Parameter.optional(
            "high", TABLE, "The high table: lanes with their weights, in blocks of 64 bytes. Empty if left out.");
    public static final Parameter<List<Map.Entry<String, Integer>>> LOW =
            Parameter.optional("low", TABLE, "The low table. Empty if left out.");
    public static final Parameter<Integer> HIGH_LIMIT = Parameter.optional(
            "high_limit",
            Amounts.count(0, Tables.UNLIMITED),
            "What the high table may send before one low packet goes, in units of 4 KiB. 0, also if left out, allows one packet; 255 is no limit.");
    public static final Schema ARBITRATION_PROPERTIES = Schema.of("`arbitration`", HIGH, LOW, HIGH_LIMIT);
    public static final Parameter<Settings> OF_ARBITRATION =
            Parameter.block("settings", ARBITRATION_PROPERTIES, "The tables.");
    public static final Parameter<Value> ON =
            Parameter.optional("on", NodeNames.NODES, "`hosts`, `switches` or some nodes; all ports if left out.");
    public static final Parameter<Integer> PORT =
            Parameter.optional("port", Amounts.count(1, Network.MAX_RADIX), "Only this port of those nodes.");

    public static final Parameter<Threshold> POLICY =
            Parameter.required("threshold", Threshold.ALL, "When the lane borrows.");

    public static final Parameter<String> AUTO = Parameter.optional(
            "arbitration",
            Types.choice(List.of("auto"), word -> word),
            "Fills the tables of each port from the levels' bandwidths and deadlines.");
    public static final Schema PROPERTIES = Schema.of("a qos", AUTO)
            .advising("write `threshold on Lane = ...`", List.of(POLICY.name()))
            .advising("it belongs inside `arbitration { ... }`", ARBITRATION_PROPERTIES.names());

    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", PROPERTIES, "The properties of the qos.");
    public static final Parameter<List<Settings>> LANES =
            Parameter.blocks("lanes", Schema.of("a lane", NAME, NUMBER, OF_LANE), "The virtual lanes.");
    public static final Parameter<List<Settings>> LEVELS =
            Parameter.blocks("levels", Schema.of("a level", NAME, NUMBER, LANE, OF_LEVEL), "The service levels.");
    public static final Parameter<List<Settings>> ARBITRATIONS = Parameter.blocks(
            "arbitrations", Schema.of("`arbitration`", ON, PORT, OF_ARBITRATION), "The tables, and where they apply.");
    public static final Parameter<List<Settings>> THRESHOLDS =
            Parameter.blocks("thresholds", Schema.of("a threshold", LANE, POLICY), "The lanes that borrow.");
    public static final Schema SCHEMA = Schema.of("a qos", NAME, SETTINGS, LANES, LEVELS, ARBITRATIONS, THRESHOLDS);

    private QosSchema() {}
}
