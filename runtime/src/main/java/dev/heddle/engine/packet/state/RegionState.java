package dev.heddle.engine.packet.state;

import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.packet.event.RegionEvents;

/** The tables of one region, with those that it shares. */
public record RegionState(
        int number, SubnetState subnet, PacketPool packets, InputQueues queues, RegionEvents events, HostRegion hosts) {
    public static RegionState of(int number, SubnetState subnet, HostRegion hosts) {
        PacketPool packets = new PacketPool(!subnet.shortcuts.untimedPackets());
        return new RegionState(
                number,
                subnet,
                packets,
                new InputQueues(subnet.ports, packets),
                new RegionEvents(subnet.lookAhead.grid(), !subnet.shortcuts.lazyPorts(), packets::tailArrives),
                hosts);
    }

    public PortTable ports() {
        return subnet.ports;
    }

    public CableTable cables() {
        return subnet.cables;
    }

    /** The switch at which a packet is, or will be next. */
    public int switchOf(int packet) {
        return subnet.cables.farSwitch(packets.sender(packet));
    }

    public boolean owns(int port) {
        return subnet.partition.regionOfPort(port) == number;
    }

    /** Has a port look for work at the given time, unless it will do so earlier. */
    public void wake(int port, long time) {
        if (time < subnet.ports.wakeAt(port)) {
            subnet.ports.wakeAt(port, time);
            events.addTimer(time, RegionEvents.Timer.WAKE_UP, port);
        }
    }
}
