package dev.heddle.engine.packet;

import dev.heddle.engine.packet.port.PacketLinks;
import dev.heddle.engine.packet.state.LookAhead;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.fault.FaultInjector;
import dev.heddle.fault.SetAsideStores;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.DropCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Routes at a region's switches while there are faults, and sees to the packets that cannot go on: they wait, are set aside or are dropped. */
final class PacketRerouting {
    private final FaultInjector faults;
    private final RegionState region;
    private final PacketPool packets;
    private final PacketLinks links;
    private final PacketRouteSelector selector;
    private final PacketSwitches switches;
    private final BitSet failedSwitches = new BitSet();

    /** By switch, the packets for which its tables know no way yet. */
    private final Map<Integer, List<Integer>> stranded = new HashMap<>();

    /** By switch, the packets that wait for a place in its store, in the order in which they came. They keep their credits. */
    private final Map<Integer, Deque<Integer>> awaitingStore = new HashMap<>();

    PacketRerouting(
            FaultInjector faults,
            RegionState region,
            PacketLinks links,
            PacketRouteSelector selector,
            PacketSwitches switches) {
        this.faults = faults;
        this.region = region;
        this.links = links;
        this.selector = selector;
        this.switches = switches;
        packets = region.packets();
    }

    /** Routes a packet at its switch. Returns whether it may queue for its output; if not, it has been seen to. */
    boolean route(int packet, long now) {
        int here = region.switchOf(packet);
        if (failedSwitches.get(here)) {
            drop(packet, now, DropCause.CUT);
            return false;
        }
        boolean routed = (packets.output(packet) != Network.NONE && !faults.reroutes())
                || faults.route(selector.show(packet, now));
        int output = packets.output(packet);
        if (!routed || (!faults.reroutes() && !region.ports().isUp(output))) {
            return takeIn(packet, here, now);
        }
        if (output == Network.NONE) {
            stranded.computeIfAbsent(here, first -> new ArrayList<>()).add(packet);
        }
        return output != Network.NONE;
    }

    private boolean takeIn(int packet, int here, long now) {
        Optional<DropCause> loss = faults.loss(here, packets.destination(packet));
        if (loss.isPresent()) {
            drop(packet, now, loss.get());
            return false;
        }
        SetAsideStores stores = faults.stores();
        if (!stores.hasRoom(here)) {
            awaitingStore.computeIfAbsent(here, first -> new ArrayDeque<>()).add(packet);
            return false;
        }
        stores.admit(here);
        stores.countTakenIn(here);
        takeOutOfBuffer(packet, now);
        packets.place(packet, PacketPool.SET_ASIDE);
        return route(packet, now);
    }

    /** A switch empties a buffer no faster than its link can fill it, so no credit is sooner than the {@link LookAhead} allows. */
    private void takeOutOfBuffer(int packet, long now) {
        int sender = packets.sender(packet);
        long emptied = packets.place(packet) != PacketPool.IN_FABRIC
                ? now
                : Math.max(
                        packets.tailArrives(packet),
                        now
                                + (long) Math.ceil(packets.size(packet)
                                        / region.subnet().hardware.linkRate(sender)));
        links.release(packet, emptied);
    }

    void drop(int packet, long now, DropCause cause) {
        takeOutOfBuffer(packet, now);
        region.hosts().lost(packets.describe(packet, now), now, cause);
        packets.free(packet);
    }

    /** The end of a packet has left a switch's store. */
    void releasePlace(int switchId, long now) {
        faults.stores().release(switchId);
        Deque<Integer> waiting = awaitingStore.get(switchId);
        while (waiting != null && !waiting.isEmpty() && faults.stores().hasRoom(switchId)) {
            switches.forward(waiting.remove(), now);
        }
    }

    /** The packets that wait for a place in a full store. */
    Set<Integer> awaitingStore() {
        return awaitingStore.values().stream().flatMap(Deque::stream).collect(Collectors.toSet());
    }

    /** A switch fails, and loses all that waits in it, or it is repaired. */
    void setFailed(int switchId, boolean failed, long now) {
        failedSwitches.set(switchId, failed);
        if (failed) {
            takeWaiting(switchId, now).forEach(packet -> drop(packet, now, DropCause.CUT));
        }
    }

    /** Routes all that waits in a switch again. */
    void reroute(int switchId, long now) {
        takeWaiting(switchId, now).forEach(packet -> switches.forward(packet, now));
    }

    private List<Integer> takeWaiting(int switchId, long now) {
        List<Integer> waiting = new ArrayList<>(stranded.getOrDefault(switchId, List.of()));
        stranded.remove(switchId);
        Network network = faults.schedule().network();
        for (int port = network.port(switchId, 0); port < network.port(switchId + 1, 0); port++) {
            if (region.ports().waitingLanes(port) != 0) {
                waiting.addAll(region.queues().drain(port, now));
                region.wake(port, now);
            }
        }
        Optional.ofNullable(awaitingStore.remove(switchId)).ifPresent(waiting::addAll);
        return waiting;
    }
}
