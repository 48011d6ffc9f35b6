package dev.heddle.engine.packet;

import dev.heddle.engine.Engine;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.RunState;
import dev.heddle.engine.packet.port.BorrowingListener;
import dev.heddle.engine.packet.state.Shortcuts;
import dev.heddle.engine.packet.state.SwitchPartition;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.TableChange;
import dev.heddle.metric.LevelPromise;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.throttle.FabricScale;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.SourceContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * An InfiniBand fabric with the tables and lanes of one experiment.
 *
 * @param classes the channels that the routing needs on each lane against deadlock
 * @param tables by port, at time 0
 * @param changes in the order of time
 * @param levelOfTraffic for each traffic and then for each job; empty on a fabric without levels
 */
public record PacketFabric(
        PortHardware hardware,
        Routing routing,
        int classes,
        Qos qos,
        IntFunction<ArbitrationTables> tables,
        List<TableChange> changes,
        List<Optional<Qos.Level>> levelOfTraffic,
        Set<Integer> refused)
        implements PreparedFabric {

    @Override
    public Network network() {
        return hardware.network();
    }

    @Override
    public SourceContext sourceContext() {
        return hardware;
    }

    @Override
    public Engine start(RunState runState, int threads) {
        return new PacketEngine(
                this,
                runState,
                SwitchPartition.of(network(), threads),
                shortcuts(runState),
                new BorrowingListener() {});
    }

    Shortcuts shortcuts(RunState runState) {
        return Shortcuts.of(
                hardware,
                qos,
                routing,
                classes,
                runState.hosts().isThrottled() || runState.faults().isPresent());
    }

    @Override
    public int levelNumber(int sender) {
        return levelOfTraffic.get(sender).map(Qos.Level::number).orElse(Hop.ANY_LEVEL);
    }

    public int laneOfTraffic(int traffic) {
        return levelOfTraffic.get(traffic).map(Qos.Level::lane).orElse(0);
    }

    @Override
    public Map<String, List<Integer>> groups() {
        Map<String, List<Integer>> groups = new LinkedHashMap<>();
        for (Qos.Level level : qos.levels()) {
            groups.put(
                    MetricPrefixes.of(level),
                    traffics(traffic -> levelOfTraffic.get(traffic).equals(Optional.of(level))));
        }
        LaneMetrics.lanes(qos)
                .forEach(lane -> groups.put(
                        MetricPrefixes.of(qos.lanes().get(lane)), traffics(traffic -> laneOfTraffic(traffic) == lane)));
        return groups;
    }

    private List<Integer> traffics(IntPredicate wanted) {
        return IntStream.range(0, levelOfTraffic.size()).filter(wanted).boxed().toList();
    }

    @Override
    public List<LevelPromise> promises() {
        return qos.levels().stream().map(LevelPromise::of).toList();
    }

    @Override
    public FabricScale scale() {
        return FabricScale.of(
                network(),
                hardware.latency(),
                hardware.switchLatency(),
                1,
                hardware.bufferBlocks() * InfiniBandStandard.BLOCK_BYTES);
    }
}
