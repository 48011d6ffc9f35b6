package dev.heddle.infiniband.capacity;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.Settings;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Whether the hardware has the lanes and buffers that a qos uses. */
public final class LaneRules {
    private LaneRules() {}

    public static void check(Qos qos, Optional<Settings> declared, PortHardware hardware, ProblemSite site) {
        Network network = hardware.network();
        List<Runnable> rules = new ArrayList<>();
        IntStream.range(0, qos.lanes().size())
                .forEach(i -> rules.add(() -> checkOperating(
                        qos.lanes().get(i),
                        hardware,
                        QosSchema.NUMBER.in(QosSchema.LANES.in(site).at(i)))));
        List<Settings> thresholds =
                declared.map(settings -> settings.get(QosSchema.THRESHOLDS)).orElse(List.of());
        IntStream.range(0, thresholds.size())
                .forEach(i -> rules.add(() -> thresholds
                        .get(i)
                        .get(QosSchema.POLICY)
                        .check(
                                hardware.bufferPackets(),
                                qos.sharedLanes(),
                                "declare one, as in `lane Spare = 3 { shared = true }`",
                                QosSchema.POLICY.in(
                                        QosSchema.THRESHOLDS.in(site).at(i)))));
        ProblemSite.checkAll(rules);
        if (qos.levels().stream().anyMatch(level -> level.bandwidth() > 0)) {
            site.reportEach(
                    Rule.PORT_CANNOT_SATURATE,
                    network.linkedPorts()
                            .filter(hardware::hasInjectionLimit)
                            .boxed()
                            .toList(),
                    port -> "%s sends at most %s on a link of %s, so that link never saturates"
                            .formatted(
                                    network.nodeName(port),
                                    DataRates.format(hardware.sendRate(port)),
                                    DataRates.format(hardware.linkRate(port))),
                    "its lanes share that limit evenly, whatever the tables say, so no bandwidth is guaranteed there");
        }
    }

    /** A subnet manager keeps only the low bits of a lane's number. */
    private static void checkOperating(Qos.Lane lane, PortHardware hardware, ProblemSite site) {
        Network network = hardware.network();
        List<Integer> narrow = network.linkedPorts()
                .filter(port -> port < network.peer(port) && lane.number() >= hardware.operatingLanes(port))
                .boxed()
                .sorted(Comparator.comparingInt(hardware::operatingLanes))
                .toList();
        if (!narrow.isEmpty()) {
            site.reportEach(
                    Rule.TOO_FEW_LANES,
                    narrow,
                    port -> "the link %s operates %d lanes, so lane %d would fold into lane %d"
                            .formatted(
                                    network.linkName(port),
                                    hardware.operatingLanes(port),
                                    lane.number(),
                                    lane.number() % hardware.operatingLanes(port)),
                    "number the lanes from 0 to %d, or raise `lanes`"
                            .formatted(hardware.operatingLanes(narrow.get(0)) - 1));
        }
    }
}
