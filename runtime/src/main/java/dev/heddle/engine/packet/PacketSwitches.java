package dev.heddle.engine.packet;

import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.port.OutputPorts;
import dev.heddle.engine.packet.port.PacketLinks;
import dev.heddle.engine.packet.state.CableTable;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.DestinationTableRouting;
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
    private final CableTable cables;
    private final RegionEvents events;
    private final OutputPorts outputs;
    private final PacketRouteSelector selector;
    private final long switchLatency;
    private final Network network;
    private final boolean routesEarly;

    /** By destination, where the routing is a table: the local port of each switch, once that has been needed. */
    private final short[][] tableRows;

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
        cables = region.cables();
        events = region.events();
        selector = new PacketRouteSelector(fabric, region, outputs);
        switchLatency = fabric.hardware().switchLatency();
        network = fabric.network();
        routesEarly = region.subnet().shortcuts.earlyRoutes();
        tableRows = new short[routing instanceof DestinationTableRouting ? network.endpoints() : 0][];
        rerouting = faults.map(injector -> new PacketRerouting(injector, region, links, selector, this))
                .orElse(null);
    }

    /** Routes some heads, if that does not depend on their order. Returns whether it has. */
    boolean routeEarly(long[] heads, int from, int end) {
        if (routesEarly) {
            for (int i = lookUpWhilePossible(heads, from, end); i < end; i = lookUpWhilePossible(heads, i + 1, end)) {
                int packet = RegionEvents.subject(heads[i]);
                routing.route(selector.show(packet, 0));
                if (routing instanceof DestinationTableRouting table) {
                    tableRows[packets.destination(packet)] = table.row(packets.destination(packet));
                }
            }
        }
        return routesEarly;
    }

    /** Returns the index of the first head whose row of the table is not at hand. */
    private int lookUpWhilePossible(long[] heads, int from, int end) {
        int i = from;
        for (; i < end && tableRows.length > 0; i++) {
            int packet = RegionEvents.subject(heads[i]);
            short[] row = tableRows[packets.destination(packet)];
            if (row == null) {
                break;
            }
            int here = cables.farSwitch(packets.sender(packet));
            packets.output(packet, network.port(here, row[here]));
        }
        return i;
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
        if (!packets.isTimed()) {
            outputs.accept(output, packet, now);
            return;
        }
        // On a faster link, a packet must start late enough not to overtake its own tail.
        long earliest = selector.defers(packet)
                ? now + Math.max(1, ports.bufferTime(output) / PacketRouteSelector.TRIES_PER_BUFFER)
                : packets.tailArrives(packet) + switchLatency - ports.wireTime(output, packets.size(packet));
        if (earliest > now) {
            events.addRetry(earliest, cables.farInput(packets.sender(packet)), packet);
        } else {
            outputs.accept(output, packet, now);
        }
    }
}
