package dev.heddle.infiniband.capacity;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What InfiniBand hardware can address and buffer. */
public final class HardwareRules {

    private HardwareRules() {}

    /** The sites are those of the fabric and of its {@code switches}. */
    public static void check(PortHardware hardware, ProblemSite fabric, ProblemSite switches) {
        ProblemSite.checkAll(List.of(
                () -> checkRadix(hardware.network(), fabric),
                () -> checkBuffer(hardware, PortHardware.BUFFER.in(switches))));
    }

    /** It needs only the nodes, and so can refuse a huge fabric before its ports are described. */
    public static void checkAddresses(Network network, InfiniBandStandard standard, ProblemSite site) {
        long needed = ((long) network.endpoints() << standard.lmc()) + network.switches();
        if (needed > NodeIdentities.MAX_LID) {
            throw site.reject(
                    Rule.TOO_MANY_ADDRESSES,
                    String.format(
                            Locale.ROOT,
                            "%,d %ss and %,d switches need %,d LIDs, but a subnet has %,d",
                            network.endpoints(),
                            network.endpointNames().noun(),
                            network.switches(),
                            needed,
                            NodeIdentities.MAX_LID),
                    standard.lmc() > 0 ? "lower `lmc`" : "");
        }
    }

    private static void checkRadix(Network network, ProblemSite site) {
        site.reportEach(
                Rule.PORT_CONFLICT,
                IntStream.range(0, network.switches())
                        .filter(s -> network.radix(s) > InfiniBandStandard.MAX_PORTS)
                        .boxed()
                        .toList(),
                s -> "%s needs %d ports, but an InfiniBand switch has at most %d"
                        .formatted(network.name(s), network.radix(s), InfiniBandStandard.MAX_PORTS),
                "");
    }

    private static void checkBuffer(PortHardware hardware, ProblemSite site) {
        if (hardware.bufferPackets() == 0) {
            throw site.reject(
                    Rule.BUFFER_TOO_SMALL,
                    "a lane's buffer must hold a full-size packet of %d B, but has %d B"
                            .formatted(
                                    hardware.fullBlocks() * InfiniBandStandard.BLOCK_BYTES,
                                    hardware.bufferBlocks() * InfiniBandStandard.BLOCK_BYTES),
                    "headers count too; write `buffer = 2 packets`");
        }
        Network network = hardware.network();
        ToDoubleFunction<Integer> needed = port -> packetsPerRoundTrip(hardware, port);
        List<Integer> starved = network.linkedPorts()
                .filter(port -> needed.applyAsDouble(port) > hardware.bufferPackets() * LaneGuarantees.SLACK)
                .boxed()
                .sorted(Comparator.comparingDouble(needed).reversed())
                .toList();
        if (!starved.isEmpty()) {
            site.reportEach(
                    Rule.BUFFER_TOO_SMALL,
                    Severity.WARNING,
                    starved,
                    port ->
                            "a buffer of %d full-size packets does not cover the round trip of %s, so one lane gets at most %s of its %s"
                                    .formatted(
                                            hardware.bufferPackets(),
                                            network.linkName(port),
                                            DataRates.format(hardware.sendRate(port)
                                                    * hardware.bufferPackets()
                                                    / needed.applyAsDouble(port)),
                                            DataRates.format(hardware.sendRate(port))),
                    "write `switches { buffer = " + (long) Math.ceil(needed.applyAsDouble(starved.get(0)))
                            + " packets }`");
        }
    }

    /** A packet's credits come back when its end has left the far buffer and the news has crossed the cable. */
    static double packetsPerRoundTrip(PortHardware hardware, int port) {
        double delays = 2.0 * hardware.cableDelay(port)
                + (hardware.network().neighbour(port) == Network.NONE ? 0 : (double) hardware.switchLatency());
        return hardware.sendRate(port) / hardware.linkRate(port)
                + delays * hardware.sendRate(port) / hardware.standard().fullPacket();
    }
}
