package dev.heddle.engine.packet;

import dev.heddle.engine.Carrier;
import dev.heddle.engine.Engine;
import dev.heddle.engine.Scenario;
import dev.heddle.infiniband.Hardware;
import dev.heddle.qos.Qos;
import dev.heddle.qos.Tables;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Medium;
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
 * @param levelOfTraffic empty for a traffic on a fabric without levels
 */
public record PacketFabric(
        Hardware hardware,
        Routing routing,
        int classes,
        Qos qos,
        IntFunction<Tables> tables,
        List<TableChange> changes,
        List<Optional<Qos.Level>> levelOfTraffic,
        Set<Integer> refused)
        implements Carrier {

    /**
     * New tables for a port, when a reservation begins or ends.
     *
     * @param admittedLane the lane of a reservation that begins, whose threshold starts anew; else -1
     */
    public record TableChange(long time, int port, Tables tables, int admittedLane) {}

    @Override
    public Network network() {
        return hardware.network();
    }

    @Override
    public Medium medium() {
        return hardware;
    }

    @Override
    public Engine start(Scenario scenario, int threads) {
        return new PacketEngine(this, scenario, new Probe() {});
    }

    int laneOfTraffic(int traffic) {
        return levelOfTraffic.get(traffic).map(Qos.Level::lane).orElse(0);
    }

    @Override
    public Map<String, List<Integer>> groups() {
        Map<String, List<Integer>> groups = new LinkedHashMap<>();
        for (Qos.Level level : qos.levels()) {
            groups.put(
                    LaneMetrics.prefix(level),
                    traffics(traffic -> levelOfTraffic.get(traffic).equals(Optional.of(level))));
        }
        LaneMetrics.lanes(qos)
                .forEach(lane -> groups.put(
                        LaneMetrics.prefix(qos.lanes().get(lane)),
                        traffics(traffic -> laneOfTraffic(traffic) == lane)));
        return groups;
    }

    private List<Integer> traffics(IntPredicate wanted) {
        return IntStream.range(0, levelOfTraffic.size()).filter(wanted).boxed().toList();
    }
}
