package dev.heddle.dsl.manual;

import dev.heddle.capacity.LevelFigures;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Family;
import dev.heddle.catalog.Schema;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.Goal;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.flit.Allocators;
import dev.heddle.engine.flit.SwitchDesign;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.fault.FaultReport;
import dev.heddle.fault.FaultSchema;
import dev.heddle.infiniband.Hardware;
import dev.heddle.infiniband.Standard;
import dev.heddle.layout.LayoutMetrics;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.Placement;
import dev.heddle.layout.Prices;
import dev.heddle.metric.Clock;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Utilisation;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.qos.QosSchema;
import dev.heddle.qos.Threshold;
import dev.heddle.queue.QueueStudy;
import dev.heddle.routing.Routings;
import dev.heddle.throttle.Throttles;
import dev.heddle.topology.Topologies;
import dev.heddle.topology.Wiring;
import dev.heddle.traffic.ArrivalProcesses;
import dev.heddle.traffic.Patterns;
import dev.heddle.value.Dimension;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the runtime's descriptors by the words that a model uses for them. */
public final class Catalog {
    public static final List<Family<?>> FAMILIES = List.of(
            Standard.ALL,
            Topologies.ALL,
            Routings.ALL,
            Allocators.ALL,
            Patterns.ALL,
            ArrivalProcesses.ALL,
            Threshold.ALL,
            Throttles.ALL,
            Goal.ALL,
            Placement.ALL,
            Prices.ALL);

    /** In the order of the reference page. */
    public static final List<Block> BLOCKS = List.of(
            new Block("fabric", FabricSchema.FLIT_PROPERTIES, FabricSchema.INFINIBAND_PROPERTIES),
            new Block("fabric switches", SwitchDesign.SCHEMA, Hardware.SWITCHES),
            new Block("fabric hosts", Schema.of("`hosts`"), Hardware.HOSTS),
            new Block("fabric links", FabricSchema.LINK_DEFAULTS, Hardware.LINKS),
            new Block("switch", Wiring.NODE_SETTINGS, Hardware.SWITCH),
            new Block("host", Wiring.NODE_SETTINGS, Hardware.HOST),
            new Block("link", Wiring.LINK_SETTINGS, Hardware.LINK),
            new Block("qos", QosSchema.PROPERTIES),
            new Block("lane", QosSchema.LANE_PROPERTIES),
            new Block("level", QosSchema.LEVEL_PROPERTIES),
            new Block("arbitration", QosSchema.ARBITRATION_PROPERTIES),
            new Block("faults", FaultSchema.FLIT_PROPERTIES, FaultSchema.PROPERTIES),
            new Block("random", FaultSchema.RANDOM_PROPERTIES),
            new Block(
                    "experiment",
                    ExperimentSchema.properties(Dimension.CYCLES),
                    ExperimentSchema.properties(Dimension.TIME)),
            new Block("traffic", ExperimentSchema.FLIT_TRAFFIC, ExperimentSchema.INFINIBAND_TRAFFIC),
            new Block("layout", LayoutSchema.properties(Dimension.CYCLES)),
            new Block("layout rack", LayoutSchema.OF_RACK),
            new Block("layout cables", LayoutSchema.OF_CABLES, LayoutSchema.INFINIBAND_CABLES),
            new Block("layout switches", LayoutSchema.OF_SWITCHES),
            new Block("layout hosts", LayoutSchema.OF_HOSTS),
            new Block("queue", StudySchema.QUEUE_PROPERTIES));

    public static final List<MetricGroup> METRICS = List.of(
            new MetricGroup(
                    "an experiment, and of each traffic, level and lane: `Name.latency.mean`, `level.Name...`, `lane.Name...`",
                    ExperimentMetrics.ofTraffic(Clock.PICOSECONDS)),
            new MetricGroup(
                    "an experiment only",
                    Stream.concat(
                                    Stream.of(ExperimentMetrics.DURATION, ExperimentMetrics.THROTTLED),
                                    Utilisation.METRICS.stream())
                            .toList()),
            new MetricGroup("an experiment with `find = saturation`", Goal.METRICS),
            new MetricGroup("an experiment with `faults`", FaultReport.METRICS),
            new MetricGroup("an InfiniBand experiment", LaneMetrics.OF_FABRIC),
            new MetricGroup("each traffic of an InfiniBand experiment", List.of(ExperimentMetrics.ADMITTED)),
            new MetricGroup("each lane, as `lane.Name.borrows`", LaneMetrics.OF_LANE),
            new MetricGroup("a queue", QueueStudy.METRICS),
            new MetricGroup("a fabric in `describe`, and of a layout", FabricMetrics.ALL),
            new MetricGroup("a layout", LayoutMetrics.ALL),
            new MetricGroup("each level in `describe`, as `level.Name.share`", LevelFigures.ALL));

    /**
     * The properties of one kind of block.
     *
     * @param path its keyword, after that of its parent where this matters
     */
    public record Block(String path, Schema onFlits, Schema onInfiniBand) {
        Block(String path, Schema schema) {
            this(path, schema, schema);
        }

        public Schema schema(Dimension clock) {
            return clock == Dimension.TIME ? onInfiniBand : onFlits;
        }

        /** Such as "switches, in a layout". */
        public String title() {
            return path.replaceFirst("(\\w+) (\\w+)", "$2, in a $1");
        }
    }

    /** The owner follows "of". */
    public record MetricGroup(String owner, List<Metric> metrics) {}

    private Catalog() {}

    public static Optional<Block> block(String parent, String keyword) {
        return BLOCKS.stream()
                .filter(block -> block.path().equals(keyword) || block.path().equals(parent + " " + keyword))
                .findFirst();
    }

    public static List<Entry<?>> entries() {
        return FAMILIES.stream()
                .<Entry<?>>flatMap(family -> family.entries().stream())
                .toList();
    }
}
