package dev.heddle.engine.packet;

import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.port.OutputPorts;
import dev.heddle.engine.packet.port.PacketLinks;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The switches of a region. Each buffers by input and lane, with a queue for each output and no contention in the crossbar. */
final class PacketSwitches {
    /** Only with faults. */
    final @Nullable PacketRerouting rerouting;

    private final Routing routing;
    private final PacketPool packets;
    private final PortTable ports;
    private final RegionEvents events;
    private final OutputPorts outputs;
    private final PacketRouteSelector selector;
    private final long switchLatency;

    PacketSwitches(
            PacketFabric fabric,
            RegionState region,
            OutputPorts outputs,
            PacketLinks links,
            Optional<FaultInjector> faults) {
        this.outputs = outputs;
        routing = fabric.routing();
        packets = region.packets();
        ports = region.ports();
        events = region.events();
        selector = new PacketRouteSelector(fabric, region, outputs);
        switchLatency = fabric.hardware().switchLatency();
        rerouting = faults.map(injector -> new PacketRerouting(injector, region, links, selector, this))
                .orElse(null);
    }

    /** A packet's head has passed the latency of its switch. It is sent on, or queued. */
    void forward(int packet, long now) {
        if (rerouting != null) {
            if (!rerouting.route(packet, now)) {
                return;
            }
        } else if (packets.output(packet) == Network.NONE || selector.chooses()) {
            routing.route(selector.show(packet, now));
        }
        int output = packets.output(packet);
        // On a faster link, a packet must start late enough not to overtake its own tail.
        long earliest = selector.defers(packet)
                ? now + Math.max(1, ports.bufferTime(output) / PacketRouteSelector.TRIES_PER_BUFFER)
                : packets.tailArrives(packet) + switchLatency - ports.wireTime(output, packets.size(packet));
        if (earliest > now) {
            events.addRetry(earliest, packets.input(packet), packet);
        } else {
            outputs.accept(output, packet, now);
        }
    }
}
