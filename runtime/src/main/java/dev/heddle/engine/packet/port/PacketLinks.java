package dev.heddle.engine.packet.port;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.state.CableTable;
import dev.heddle.engine.packet.state.PacketMailbox;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.engine.packet.state.SwitchPartition;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.Delivery;
import org.jspecify.annotations.Nullable;

/**
 * Carries packets and credits over the links out of a region's ports, to its own events or by mail to another region's. Nothing that a link carries is due in the same window, so it gathers all that in lists, and {@linkplain #dispatch dispatches} them when the window ends.
 */
public final class PacketLinks {

    private final RegionState region;
    private final PortTable ports;
    private final CableTable cables;
    private final PacketPool packets;
    private final RegionEvents events;
    private final HostRegion hosts;
    private final CreditReturns credits;
    private final SwitchPartition partition;
    private final boolean isWhole;
    private final long switchLatency;
    private final @Nullable CongestionSignal congestion;
    private final @Nullable LinkFailures failures;

    // Pairs of a time and what is due then: a packet's head at a switch, its end at an endpoint, and a credit.
    private final LongBatch heads = new LongBatch();
    private final LongBatch tails = new LongBatch();
    private final LongBatch lateCredits = new LongBatch();

    private PacketMailbox[] outboxes;
    private boolean posted;

    public PacketLinks(
            RegionState region,
            CreditReturns credits,
            @Nullable CongestionSignal congestion,
            @Nullable LinkFailures failures) {
        this.region = region;
        this.credits = credits;
        this.congestion = congestion;
        this.failures = failures;
        ports = region.ports();
        cables = region.cables();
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

    /** Makes room for so many more departures. */
    void reserve(int departures) {
        heads.reserve(heads.size() + 2 * departures);
        tails.reserve(tails.size() + 2 * departures);
        lateCredits.reserve(lateCredits.size() + 2 * departures);
    }

    /** A packet has just been given the link out of a switch's port, and the credits of a channel. */
    void transmit(int packet, int port, int channel, long start) {
        reserve(1);
        if (congestion != null && packets.flow(packet) != Delivery.ACKNOWLEDGEMENT) {
            congestion.writeInto(packet, port, channel, start);
        }
        if (packets.place(packet) == PacketPool.SET_ASIDE) {
            release(packet, ports.busyUntil(port));
        } else {
            returnCredits(packet, ports.busyUntil(port));
        }
        enterLink(packet, port, channel, start, ports.busyUntil(port));
    }

    /** The same at an endpoint. */
    void inject(int packet, int port, int channel, long start) {
        reserve(1);
        packets.injected(packet, start);
        hosts.left(packets.message(packet), ports.busyUntil(port) + cables.delay(port));
        enterLink(packet, port, channel, start, ports.busyUntil(port));
    }

    /** There must be room. */
    void enterLink(int packet, int port, int channel, long start, long tailLeaves) {
        int delay = cables.delay(port);
        boolean toSwitch = cables.farSwitch(port) != Network.NONE;
        long tailArrives = tailLeaves + delay;
        packets.enterLink(packet, port, channel, toSwitch ? 1 : 0, tailArrives);
        if (failures != null && failures.cuts(packet, port)) {
            return;
        }
        if (toSwitch) {
            heads.addPair(start + delay + switchLatency, RegionEvents.head(cables.farInput(port), packet));
        } else {
            tails.addPair(tailArrives, packet);
        }
    }

    /** A packet's end leaves its buffer at the given time. There must be room. */
    void returnCredits(int packet, long freed) {
        int sender = packets.sender(packet);
        long due = freed + cables.delay(sender);
        if (!((isWhole || region.owns(sender))
                && credits.countEarly(sender, packets.heldChannel(packet), packets.blocks(packet), due))) {
            lateCredits.addPair(due, CreditReturns.credit(sender, packets.heldChannel(packet), packets.blocks(packet)));
        }
    }

    /** A switch takes a packet out of its buffer or its store by the given time. */
    public void release(int packet, long time) {
        if (packets.place(packet) == PacketPool.IN_FABRIC) {
            reserve(1);
            returnCredits(packet, time);
        } else if (packets.place(packet) == PacketPool.SET_ASIDE) {
            events.addTimer(time, RegionEvents.Timer.STORE_LEFT, region.switchOf(packet));
        }
    }

    /** Turns all that has been gathered into events, mail and deliveries. */
    public void dispatch() {
        deliverTails();
        if (!isWhole) {
            postHeads();
            postCredits();
        }
        events.addHeads(heads);
        events.addCredits(lateCredits);
        heads.clear();
        tails.clear();
        lateCredits.clear();
    }

    /** An endpoint takes every packet at once, so the arrival is an event only if the endpoint may answer. */
    private void deliverTails() {
        lateCredits.reserve(lateCredits.size() + tails.size());
        for (int i = 0, end = tails.size(); i < end; i += 2) {
            returnCredits((int) tails.get(i + 1), tails.get(i));
        }
        boolean answers = hosts.answersPackets();
        for (int i = 0, end = tails.size(); i < end; i += 2) {
            int packet = (int) tails.get(i + 1);
            Delivery delivery = packets.describe(packet, tails.get(i));
            if (delivery.flow != Delivery.ACKNOWLEDGEMENT) {
                hosts.received(delivery.flow, delivery.arrived, delivery.size);
                hosts.arrives(delivery);
            }
            if (answers) {
                packets.place(packet, PacketPool.ARRIVING);
                events.addTimer(delivery.arrived, RegionEvents.Timer.AT_ENDPOINT, packet);
            } else {
                packets.free(packet);
            }
        }
    }

    /** Leaves only the region's own in the list. */
    private void postHeads() {
        int kept = 0;
        for (int i = 0, end = heads.size(); i < end; i += 2) {
            int packet = RegionEvents.subject(heads.get(i + 1));
            int to = partition.regionOfSwitch(region.switchOf(packet));
            if (to == region.number()) {
                heads.set(kept++, heads.get(i));
                heads.set(kept++, heads.get(i + 1));
            } else {
                outboxes[to].postHead(heads.get(i), RegionEvents.input(heads.get(i + 1)), packets, packet);
                posted = true;
            }
        }
        heads.resize(kept);
    }

    /** Leaves only the region's own in the list. */
    private void postCredits() {
        int kept = 0;
        for (int i = 0, end = lateCredits.size(); i < end; i += 2) {
            int to = partition.regionOfPort(CreditReturns.port(lateCredits.get(i + 1)));
            if (to == region.number()) {
                lateCredits.set(kept++, lateCredits.get(i));
                lateCredits.set(kept++, lateCredits.get(i + 1));
            } else {
                outboxes[to].postCredit(lateCredits.get(i), lateCredits.get(i + 1));
                posted = true;
            }
        }
        lateCredits.resize(kept);
    }
}
