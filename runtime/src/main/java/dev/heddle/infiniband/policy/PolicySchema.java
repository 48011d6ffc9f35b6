package dev.heddle.infiniband.policy;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/** What a {@code policy} holds, and the properties by which a traffic or a job uses it. */
public final class PolicySchema {
    public static final int MAX_BLOCKS = 4096;
    public static final int MAX_QOS_CLASS = 0xFFF;
    public static final int MAX_PORT = 0xFFFF;
    public static final int MAX_LEVEL = 15;

    /** The top bit of a P_Key tells full from limited members, and is no part of the partition's number. */
    private static final int MAX_KEY = 0xFFFF;

    private static final ValueType<Value> LEVEL_TYPE =
            nameOr(QuantityTypes.count(0, MAX_LEVEL), "a level's name or number");

    public static final Parameter<String> NAME =
            Parameter.required("name", ValueTypes.NAME, "The name of the policy, partition or application.");

    public static final Parameter<NumberRanges.Range> KEY = Parameter.optional(
            "key",
            NumberRanges.element(MAX_KEY),
            "The P_Key, as in `\"0x10\"`. Only the partition named `Default` may leave it out, and then has 0x7fff.");
    public static final Parameter<List<Value>> FULL =
            Parameter.optional("full", PortSet.TYPE, "The members that may talk to all members.");
    public static final Parameter<List<Value>> LIMITED =
            Parameter.optional("limited", PortSet.TYPE, "The members that may talk only to the full ones.");
    public static final Parameter<Value> PARTITION_LEVEL = Parameter.optional(
            "level",
            LEVEL_TYPE,
            "The level of its broadcast group, and of its traffic if the policy has neither an application nor a `default_level`; 0 if left out.");
    public static final Parameter<Boolean> IPOIB = Parameter.of(
            "ipoib",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "Whether it has the broadcast group that IP over InfiniBand needs.");
    public static final Parameter<Integer> MTU = Parameter.optional(
            "mtu",
            QuantityTypes.oneOf(
                    Unit.BYTES,
                    MulticastCodes.MTUS.stream().mapToInt(Integer::intValue).toArray()),
            "The MTU of its broadcast group; 2 KiB if left out.");
    public static final Parameter<Double> RATE = Parameter.optional(
            "rate",
            MulticastCodes.RATE,
            "The signalling rate of its broadcast group, which a slower port cannot join; 10 Gbps if left out.");
    public static final Schema PARTITION_PROPERTIES = Schema.of(
                    "a partition", KEY, FULL, LIMITED, PARTITION_LEVEL, IPOIB, MTU, RATE)
            .advising("list them in `full` or `limited`", List.of("members", "hosts"));
    public static final Parameter<Settings> OF_PARTITION =
            Parameter.block("settings", PARTITION_PROPERTIES, "The partition's properties.");

    public static final Parameter<Value> LEVEL = Parameter.required("level", LEVEL_TYPE, "The level that it gets.");
    public static final Parameter<List<NumberRanges.Range>> PORT = Parameter.optional(
            "port",
            ValueTypes.nonEmptyList(NumberRanges.element(MAX_PORT)),
            "The ports on which it listens through the RDMA connection manager, such as 4420 for NVMe over Fabrics. Each stands for a service ID.");
    public static final Parameter<List<NumberRanges.Range>> SERVICE_ID = Parameter.optional(
            "service_id",
            ValueTypes.nonEmptyList(NumberRanges.element(-1)),
            "The service IDs with which it asks for a path.");
    public static final Parameter<List<NumberRanges.Range>> QOS_CLASS = Parameter.optional(
            "qos_class",
            ValueTypes.nonEmptyList(NumberRanges.element(MAX_QOS_CLASS)),
            "The QoS classes with which it asks for a path.");
    public static final Parameter<List<Value>> IN_PARTITION = Parameter.optional(
            "partition",
            ValueTypes.nonEmptyList(nameOr(KEY.type(), "a partition's name or key")),
            "The partitions in which it runs; any if left out.");
    public static final Parameter<List<Value>> FROM =
            Parameter.optional("from", PortSet.TYPE, "Its sources; any if left out.");
    public static final Parameter<List<Value>> TO =
            Parameter.optional("to", PortSet.TYPE, "Its destinations; any if left out.");
    public static final Schema APPLICATION_PROPERTIES =
            Schema.of("an application", LEVEL, PORT, SERVICE_ID, QOS_CLASS, IN_PARTITION, FROM, TO);
    public static final Parameter<Settings> OF_APPLICATION =
            Parameter.block("settings", APPLICATION_PROPERTIES, "How it is recognised, and its level.");

    public static final Parameter<Value> DEFAULT_LEVEL = Parameter.optional(
            "default_level", LEVEL_TYPE, "The level of whatever matches no application; 0 if left out.");
    public static final Schema PROPERTIES = Schema.of("a policy", DEFAULT_LEVEL);
    public static final Parameter<Settings> SETTINGS =
            Parameter.block("settings", PROPERTIES, "The policy's properties.");
    public static final Parameter<List<Settings>> PARTITIONS =
            Parameter.blocks("partitions", Schema.of("a partition", NAME, OF_PARTITION), "Who may talk.");
    public static final Parameter<List<Settings>> APPLICATIONS = Parameter.blocks(
            "applications",
            Schema.of("an application", NAME, OF_APPLICATION),
            "Who gets which level; the first that matches counts.");
    public static final Schema SCHEMA = Schema.of("a policy", NAME, SETTINGS, PARTITIONS, APPLICATIONS);

    public static final Parameter<String> CLIENT_PARTITION = Parameter.optional(
            "partition",
            ValueTypes.NAME,
            "The partition of the fabric's `policy` in which it runs. If left out, each pair takes the default partition or else the first that it shares.");
    public static final Parameter<String> CLIENT_APPLICATION = Parameter.optional(
            "application",
            ValueTypes.NAME,
            "Asks the fabric's `policy` for a level as this application does. Give this or `level`.");

    private PolicySchema() {}

    private static ValueType<Value> nameOr(ValueType<?> number, String description) {
        return ValueTypes.of(
                description,
                (value, reading) -> reading.conform(value instanceof Value.Term ? ValueTypes.NAME : number, value),
                value -> value);
    }

    static ProblemSite partitionSite(int index, ProblemSite policy) {
        return OF_PARTITION.in(PARTITIONS.in(policy).at(index));
    }

    static ProblemSite applicationSite(int index, ProblemSite policy) {
        return OF_APPLICATION.in(APPLICATIONS.in(policy).at(index));
    }
}
