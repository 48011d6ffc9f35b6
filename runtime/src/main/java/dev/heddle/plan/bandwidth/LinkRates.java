package dev.heddle.plan.bandwidth;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.topology.Network;
import java.util.Optional;

/** A network with the rates of its links: in bytes per picosecond on an InfiniBand fabric, and else in flits per cycle. */
public record LinkRates(Network network, Optional<PortHardware> hardware) {
    /** Of the link out of a port. */
    double link(int port) {
        return hardware.isPresent() ? hardware.get().linkRate(port) : network.width(port);
    }

    /** What a port can send, which is less than its link's rate at a host with an injection limit. */
    double send(int port) {
        return hardware.isPresent() ? hardware.get().sendRate(port) : network.width(port);
    }

    /** A rate as results give it: in Gbps, or in flits per cycle. */
    double shown(double rate) {
        return hardware.isPresent() ? DataRates.gigabits(rate) : rate;
    }

    public String unit() {
        return hardware.isPresent() ? "Gbps" : "flits per cycle";
    }
}
