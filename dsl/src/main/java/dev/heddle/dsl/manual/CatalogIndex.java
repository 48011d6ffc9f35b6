package dev.heddle.dsl.manual;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Schema;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.configuration.Measure;
import dev.heddle.configuration.SaturationGoal;
import dev.heddle.configuration.StudySchema;
import dev.heddle.engine.flit.allocator.AllocatorCatalog;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.fault.FaultSchema;
import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.layout.CablePrices;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.PlacementCatalog;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.layout.parts.PartsSchema;
import dev.heddle.metric.FabricMetrics;
import dev.heddle.metric.FaultReport;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.Metric;
import dev.heddle.metric.QueueMetrics;
import dev.heddle.metric.ServiceLevelMetrics;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.energy.EnergyModel;
import dev.heddle.metric.job.JobMetrics;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.bandwidth.BandwidthMetrics;
import dev.heddle.routing.algorithm.RoutingCatalog;
import dev.heddle.throttle.ThrottleCatalog;
import dev.heddle.topology.HostProperties;
import dev.heddle.topology.WiredTopology;
import dev.heddle.topology.generator.TopologyCatalog;
import dev.heddle.value.Clock;
import dev.heddle.value.Dimension;
import dev.heddle.workload.job.collective.StepCatalog;
import dev.heddle.workload.traffic.ArrivalProcessCatalog;
import dev.heddle.workload.traffic.PatternCatalog;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the runtime's descriptors by the words that a model uses for them. */
public final class CatalogIndex {
    public static final List<CatalogFamily<?>> FAMILIES = List.of(
            InfiniBandStandard.ALL,
            TopologyCatalog.ALL,
            RoutingCatalog.ALL,
            AllocatorCatalog.ALL,
            PatternCatalog.ALL,
            ArrivalProcessCatalog.ALL,
            StepCatalog.ALL,
            BorrowingThreshold.ALL,
            ThrottleCatalog.ALL,
            Measure.ALL,
            SaturationGoal.ALL,
            EnergyModel.ALL,
            PlacementCatalog.ALL,
            CablePrices.ALL);

    /** In the order of the reference page. */
    public static final List<Block> BLOCKS = List.of(
            new Block("fabric", FabricSchema.FLIT_PROPERTIES, FabricSchema.INFINIBAND_PROPERTIES),
            new Block("fabric switches", SwitchDesign.SCHEMA, PortHardware.SWITCHES),
            new Block("fabric hosts", HostProperties.ON_FLITS, PortHardware.HOSTS),
            new Block("fabric links", FabricSchema.LINK_DEFAULTS, PortHardware.LINKS),
            new Block("switch", WiredTopology.NODE_SETTINGS, PortHardware.SWITCH),
            new Block("host", WiredTopology.NODE_SETTINGS, PortHardware.HOST),
            new Block("link", WiredTopology.LINK_SETTINGS, PortHardware.LINK),
            new Block("qos", QosSchema.PROPERTIES),
            new Block("lane", QosSchema.LANE_PROPERTIES),
            new Block("level", QosSchema.LEVEL_PROPERTIES),
            new Block("arbitration", QosSchema.ARBITRATION_PROPERTIES),
            new Block("policy", PolicySchema.PROPERTIES),
            new Block("partition", PolicySchema.PARTITION_PROPERTIES),
            new Block("application", PolicySchema.APPLICATION_PROPERTIES),
            new Block("faults", FaultSchema.FLIT_PROPERTIES, FaultSchema.PROPERTIES),
            new Block("random", FaultSchema.RANDOM_PROPERTIES),
            new Block(
                    "experiment",
                    ExperimentSchema.properties(Dimension.CYCLES),
                    ExperimentSchema.properties(Dimension.TIME)),
            new Block("traffic", ExperimentSchema.FLIT_TRAFFIC, ExperimentSchema.INFINIBAND_TRAFFIC),
            new Block("job", JobSchema.ON_FLITS, JobSchema.ON_INFINIBAND),
            new Block("layout", LayoutSchema.properties(Dimension.CYCLES)),
            new Block("layout rack", LayoutSchema.OF_RACK.plus(FloorSchema.HOLDS, FloorSchema.ROW, FloorSchema.COLUMN)),
            new Block("layout cables", LayoutSchema.OF_CABLES, LayoutSchema.INFINIBAND_CABLES),
            new Block("layout switches", LayoutSchema.OF_SWITCHES),
            new Block("layout hosts", LayoutSchema.OF_HOSTS),
            new Block("parts switch", PartsSchema.SWITCH),
            new Block("adapter", PartsSchema.ADAPTER),
            new Block("transceiver", PartsSchema.TRANSCEIVER),
            new Block("cable", PartsSchema.CABLE),
            new Block("queue", StudySchema.QUEUE_PROPERTIES));

    public static final List<MetricGroup> METRICS = List.of(
            new MetricGroup(
                    "an experiment, and of each traffic, level and lane: `Name.latency.mean`, `level.Name...`, `lane.Name...`",
                    ExperimentMetrics.ofTraffic(Clock.PICOSECONDS)),
            new MetricGroup(
                    "an experiment only",
                    Stream.concat(
                                    Stream.of(
                                            ExperimentMetrics.DURATION,
                                            ExperimentMetrics.COMPLETION,
                                            ExperimentMetrics.THROTTLED,
                                            ExperimentMetrics.ACKNOWLEDGEMENTS),
                                    LinkUtilisation.METRICS.stream())
                            .toList()),
            new MetricGroup("each traffic with `answers`", TrafficMetrics.OF_REPLIES),
            new MetricGroup("an experiment with `measure = until`", Measure.METRICS),
            new MetricGroup("an experiment on a fabric with `energy`", EnergyModel.METRICS),
            new MetricGroup("each job, as `Name.time`", JobMetrics.of(Clock.PICOSECONDS, true)),
            new MetricGroup("an experiment with `find = saturation`", SaturationGoal.METRICS),
            new MetricGroup("an experiment with `faults`", FaultReport.METRICS),
            new MetricGroup("an InfiniBand experiment", LaneMetrics.OF_FABRIC),
            new MetricGroup("each traffic of an InfiniBand experiment", List.of(ExperimentMetrics.ADMITTED)),
            new MetricGroup("each lane, as `lane.Name.borrows`", LaneMetrics.OF_LANE),
            new MetricGroup("a queue", QueueMetrics.ALL),
            new MetricGroup("a fabric in `describe`, and of a layout", FabricMetrics.ALL),
            new MetricGroup("a fabric in `describe`", BandwidthMetrics.ALL),
            new MetricGroup("a layout", LayoutMetrics.DETAILS),
            new MetricGroup("a layout, and of an experiment with one", LayoutMetrics.TOTALS),
            new MetricGroup("each level in `describe`, as `level.Name.share`", ServiceLevelMetrics.ALL));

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
            return path.replaceFirst("(\\w+) (\\w+)", "$2, in a $1").replace("a parts", "a parts list");
        }
    }

    /** The owner follows "of". */
    public record MetricGroup(String owner, List<Metric> metrics) {}

    private CatalogIndex() {}

    public static Optional<Block> block(String parent, String keyword) {
        return BLOCKS.stream()
                .filter(block -> block.path().equals(keyword) || block.path().equals(parent + " " + keyword))
                .max(Comparator.comparingInt(block -> block.path().length()));
    }

    public static List<CatalogEntry<?>> entries() {
        return FAMILIES.stream()
                .<CatalogEntry<?>>flatMap(family -> family.entries().stream())
                .toList();
    }
}
