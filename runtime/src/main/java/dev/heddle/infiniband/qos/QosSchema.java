package dev.heddle.infiniband.qos;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@code qos} holds. */
public final class QosSchema {

    private static final ValueType<List<Map.Entry<String, Integer>>> TABLE = ValueTypes.list(
            ValueTypes.pair(ValueTypes.NAME, QuantityTypes.count(0, ArbitrationTables.MAX_WEIGHT), Optional.empty()));

    public static final Parameter<String> NAME =
            Parameter.required("name", ValueTypes.NAME, "The name of the qos, lane or level.");
    public static final Parameter<Integer> NUMBER = Parameter.required(
            "number", QuantityTypes.count(0, InfiniBandStandard.MANAGEMENT_LANE), "The number of the lane or level.");
    public static final Parameter<String> LANE =
            Parameter.required("lane", ValueTypes.NAME, "The lane of a level or threshold.");

    public static final Parameter<Boolean> SHARED = Parameter.of(
            "shared",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "The lane carries no level of its own, and is lent to lanes that reach their threshold.");
    public static final Schema LANE_PROPERTIES = Schema.of("a lane", SHARED);
    public static final Parameter<Settings> OF_LANE =
            Parameter.block("settings", LANE_PROPERTIES, "The lane's properties.");

    public static final Parameter<TrafficClass> CLASS = Parameter.of(
            "class", ValueTypes.choice(TrafficClass.class), Value.Term.of("best_effort"), "What the level is for.");
    public static final Parameter<Double> BANDWIDTH = Parameter.optional(
            "bandwidth",
            DataRates.POSITIVE,
            "The least wire rate that the level must get on every link while all others saturate it. It is not policed, and not per source.");
    public static final Parameter<Long> DEADLINE = Parameter.optional(
            "deadline",
            QuantityTypes.time(1),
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
            QuantityTypes.count(0, ArbitrationTables.UNLIMITED),
            "What the high table may send before one low packet goes, in units of 4 KiB. 0, also if left out, allows one packet; 255 is no limit.");
    public static final Schema ARBITRATION_PROPERTIES = Schema.of("`arbitration`", HIGH, LOW, HIGH_LIMIT);
    public static final Parameter<Settings> OF_ARBITRATION =
            Parameter.block("settings", ARBITRATION_PROPERTIES, "The tables.");
    public static final Parameter<Value> ON =
            Parameter.optional("on", NodeNames.NODES, "`hosts`, `switches` or some nodes; all ports if left out.");
    public static final Parameter<Integer> PORT =
            Parameter.optional("port", QuantityTypes.count(1, Network.MAX_RADIX), "Only this port of those nodes.");

    public static final Parameter<BorrowingThreshold> POLICY =
            Parameter.required("threshold", BorrowingThreshold.ALL, "When the lane borrows.");

    public static final Parameter<String> AUTO = Parameter.optional(
            "arbitration",
            ValueTypes.choice(List.of("auto"), word -> word),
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
