package dev.heddle.configuration;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.workload.job.Work;
import dev.heddle.workload.job.collective.StepCatalog;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;

/** What a {@code job} holds. */
public final class JobSchema {
    public static final Parameter<Value> HOSTS = Parameter.optional(
            "hosts",
            NodeNames.NODES,
            "The hosts in the order of their ranks, or how many `placement` is to choose; all if left out.");
    public static final Parameter<Placement> PLACEMENT = Parameter.optional(
            "placement",
            ValueTypes.choice(Placement.class),
            "How a number of hosts is chosen among those that no other job has: the first ones, from the leaves in turn, or by the run's seed. It is `packed` if left out.");
    public static final Parameter<Integer> RANKS_PER_HOST = Parameter.optional(
            "ranks_per_host",
            QuantityTypes.count(1, 1024),
            "Rank i of a host uses its endpoint i, modulo their number. There is one for each endpoint if left out.");
    public static final Parameter<List<Work>> WORK = Parameter.required(
            "work", ValueTypes.nonEmptyList(StepCatalog.ALL), "One step, or several that each rank does in order.");
    public static final Parameter<Integer> ITERATIONS = Parameter.of(
            "iterations",
            QuantityTypes.count(1, 1_000_000),
            Quantity.of(1),
            "How often the work is done. An iteration begins when the last rank has ended the one before.");
    public static final Parameter<Long> START = Parameter.optional(
            "start", QuantityTypes.time(0), "When the first iteration begins; at time 0 if left out.");
    public static final Parameter<Long> RETRY_AFTER = Parameter.of(
            "retry_after",
            QuantityTypes.time(1),
            Quantity.of(1000, Unit.CYCLES),
            "From the loss of a message to its being sent again, whole. The default is 100 us on an InfiniBand fabric.");
    public static final Parameter<Integer> PACKET_SIZE = Parameter.of(
            "packet_size",
            QuantityTypes.count(1, SourceContext.MAX_FLITS, Unit.FLITS),
            Quantity.of(16, Unit.FLITS),
            "On a flit fabric: the packets into which a message is cut.");

    private static final Schema COMMON = Schema.of("a job", HOSTS, PLACEMENT, RANKS_PER_HOST, WORK, ITERATIONS, START);
    public static final Schema ON_FLITS = COMMON.plus(RETRY_AFTER, PACKET_SIZE)
            .advising(
                    FabricSchema.NEEDS_STANDARD,
                    List.of(
                            TrafficQos.LEVEL.name(),
                            PolicySchema.CLIENT_APPLICATION.name(),
                            PolicySchema.CLIENT_PARTITION.name()));
    public static final Schema ON_INFINIBAND = COMMON.plus(
                    RETRY_AFTER.withDefault(Quantity.of(100, Unit.MICROSECONDS)),
                    TrafficQos.LEVEL,
                    PolicySchema.CLIENT_APPLICATION,
                    PolicySchema.CLIENT_PARTITION)
            .advising(
                    "on an InfiniBand fabric, a message is cut into packets of the `mtu`", List.of(PACKET_SIZE.name()));

    public static final Parameter<String> NAME = Parameter.required("name", ValueTypes.NAME, "The job's name.");
    public static final Parameter<Settings> SETTINGS = Parameter.of(
            "settings",
            Schema.chosenBy((job, clock) -> clock == Dimension.CYCLES ? ON_FLITS : ON_INFINIBAND),
            Value.Block.of(),
            "The job's properties.");

    /** It has no default, so that the configuration of an experiment without jobs does not mention them. */
    public static final Parameter<List<Settings>> JOBS =
            Parameter.optional("jobs", ValueTypes.list(Schema.of("a job", NAME, SETTINGS)), "The closed-loop work.");

    public enum Placement {
        PACKED,
        SPREAD,
        RANDOM
    }

    private JobSchema() {}

    public static List<Settings> of(Settings experiment) {
        return experiment.find(JOBS).orElse(List.of());
    }

    /** Of a job's properties, within its experiment. */
    public static ProblemSite site(ProblemSite experiment, int job) {
        return SETTINGS.in(JOBS.in(experiment).at(job));
    }
}
