package dev.heddle.capacity;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.infiniband.Hardware;
import dev.heddle.infiniband.Standard;
import dev.heddle.metric.Rates;
import dev.heddle.qos.Prospects;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Site;
import dev.heddle.topology.Identities;
import dev.heddle.topology.Network;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** What InfiniBand hardware can address and buffer. */
final class HardwareRules {

    private HardwareRules() {}

    static void check(Hardware hardware, Site fabric) {
        Site properties = FabricSchema.SETTINGS.in(fabric);
        List<Runnable> rules = List.of(
                () -> checkAddresses(hardware, FabricSchema.STANDARD.in(properties)),
                () -> checkRadix(hardware.network(), fabric),
                () -> checkBuffer(hardware, Hardware.BUFFER.in(FabricSchema.SWITCHES.in(properties))));
        Site.checkAll(rules);
    }

    private static void checkAddresses(Hardware hardware, Site site) {
        Network network = hardware.network();
        long needed = ((long) network.hosts() << hardware.standard().lmc()) + network.switches();
        if (needed > Identities.MAX_LID) {
            throw site.reject(
                    Rule.TOO_MANY_ADDRESSES,
                    String.format(
                            Locale.ROOT,
                            "%,d hosts and %,d switches need %,d LIDs, but a subnet has %,d",
                            network.hosts(),
                            network.switches(),
                            needed,
                            Identities.MAX_LID),
                    hardware.standard().lmc() > 0 ? "lower `lmc`" : "");
        }
    }

    private static void checkRadix(Network network, Site site) {
        for (int s = 0; s < network.switches(); s++) {
            if (network.radix(s) > Standard.MAX_PORTS) {
                throw site.reject(
                        Rule.PORT_CONFLICT,
                        "%s needs %d ports, but an InfiniBand switch has at most %d"
                                .formatted(network.switchNames().name(s), network.radix(s), Standard.MAX_PORTS),
                        "");
            }
        }
    }

    private static void checkBuffer(Hardware hardware, Site site) {
        if (hardware.bufferPackets() == 0) {
            throw site.reject(
                    Rule.BUFFER_TOO_SMALL,
                    "a lane's buffer must hold a full-size packet of %d B, but has %d B"
                            .formatted(
                                    hardware.fullBlocks() * Standard.BLOCK_BYTES,
                                    hardware.bufferBlocks() * Standard.BLOCK_BYTES),
                    "headers count too; write `buffer = 2 packets`");
        }
        Network network = hardware.network();
        network.linkedPorts()
                .boxed()
                .max(Comparator.comparingDouble(port -> packetsPerRoundTrip(hardware, port)))
                .ifPresent(port -> {
                    double needed = packetsPerRoundTrip(hardware, port);
                    if (needed > hardware.bufferPackets() * Prospects.SLACK) {
                        site.report(
                                Rule.BUFFER_TOO_SMALL,
                                Severity.WARNING,
                                "a buffer of %d full-size packets does not cover the round trip of %s, so one lane gets at most %s of its %s"
                                        .formatted(
                                                hardware.bufferPackets(),
                                                network.linkName(port),
                                                Rates.format(
                                                        hardware.sendRate(port) * hardware.bufferPackets() / needed),
                                                Rates.format(hardware.sendRate(port))),
                                "write `switches { buffer = " + (long) Math.ceil(needed) + " packets }`");
                    }
                });
    }

    /** A packet's credits come back when its end has left the far buffer and the news has crossed the cable. */
    static double packetsPerRoundTrip(Hardware hardware, int port) {
        double delays = 2.0 * hardware.cableDelay(port)
                + (hardware.network().neighbour(port) == Network.NONE ? 0 : (double) hardware.switchLatency());
        return hardware.sendRate(port) / hardware.linkRate(port)
                + delays * hardware.sendRate(port) / hardware.standard().fullPacket();
    }
}
