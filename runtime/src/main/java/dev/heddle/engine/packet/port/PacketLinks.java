package dev.heddle.engine.packet.port;

import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.state.PacketMailbox;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.engine.packet.state.SwitchPartition;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.Delivery;
import org.jspecify.annotations.Nullable;

/** Carries packets and credits over the links out of a region's ports, to its own events or by mail to another region's. */
public final class PacketLinks {
    private final RegionState region;
    private final PortTable ports;
    private final PacketPool packets;
    private final RegionEvents events;
    private final HostRegion hosts;
    private final SwitchPartition partition;
    private final boolean isWhole;
    private final long switchLatency;
    private final @Nullable PacketTelemetry telemetry;
    private final @Nullable LinkFailures failures;
    private PacketMailbox[] outboxes;
    private boolean posted;

    public PacketLinks(RegionState region, @Nullable PacketTelemetry telemetry, @Nullable LinkFailures failures) {
        this.region = region;
        this.telemetry = telemetry;
        this.failures = failures;
        ports = region.ports();
        packets = region.packets();
        events = region.events();
        hosts = region.hosts();
        partition = region.subnet().partition;
        isWhole = partition.regions() == 1;
        switchLatency = region.subnet().hardware.switchLatency();
        outboxes = region.subnet().outboxes(region.number(), 0);
    }

    /** What goes to other regions from now on is mail of the given round. */
    public void postFor(int round) {
        outboxes = region.subnet().outboxes(region.number(), round);
        posted = false;
    }

    public boolean hasPosted() {
        return posted;
    }

    /** A packet has just taken the link out of a port, and the credits of a channel. */
    void transmit(int packet, int port, int channel, long now) {
        leave(packet, port, now);
        packets.enterLink(packet, ports, port, channel);
        if (failures != null && failures.cuts(packet, port)) {
            return;
        }
        int farSwitch = packets.switchId(packet);
        if (farSwitch == Network.NONE) {
            deliver(packet);
            return;
        }
        packets.countHop(packet);
        long due = now + packets.cableDelay(packet) + switchLatency;
        if (isWhole || partition.regionOfSwitch(farSwitch) == region.number()) {
            events.addHead(due, packets.input(packet), packet);
        } else {
            outboxes[partition.regionOfSwitch(farSwitch)].postHead(due, packets, packet);
            posted = true;
        }
    }

    private void leave(int packet, int port, long now) {
        long tailLeaves = ports.busyUntil(port);
        if (packets.sender(packet) == PacketPool.AT_SOURCE) {
            packets.injected(packet, now);
            hosts.left(packets.message(packet), tailLeaves + ports.cableDelay(port));
            return;
        }
        release(packet, tailLeaves);
        if (telemetry != null) {
            telemetry.exchange(packet, port, now);
        }
    }

    /** An endpoint takes every packet at once, so the arrival is an event only if the endpoint may answer. */
    private void deliver(int packet) {
        Delivery delivery = packets.describe(packet);
        release(packet, delivery.arrived);
        if (delivery.flow != Delivery.ACKNOWLEDGEMENT) {
            hosts.received(delivery.flow, delivery.arrived, delivery.size);
            hosts.arrives(delivery);
        }
        if (hosts.answersPackets()) {
            packets.sender(packet, PacketPool.ARRIVING);
            events.addTimer(delivery.arrived, RegionEvents.Timer.AT_ENDPOINT, packet);
        } else {
            packets.free(packet);
        }
    }

    /** A packet's end leaves its buffer at the given time: its credits go back, or its place in the store comes free. */
    public void release(int packet, long time) {
        int sender = packets.sender(packet);
        if (sender >= 0) {
            long due = time + packets.cableDelay(packet);
            long credit = CreditReturns.credit(sender, packets.heldChannel(packet), packets.blocks(packet));
            if (isWhole || region.owns(sender)) {
                events.addCredit(due, credit);
            } else {
                outboxes[partition.regionOfPort(sender)].postCredit(due, credit);
                posted = true;
            }
        } else if (sender == PacketPool.SET_ASIDE) {
            events.addTimer(time, RegionEvents.Timer.STORE_LEFT, packets.switchId(packet));
        }
    }
}
