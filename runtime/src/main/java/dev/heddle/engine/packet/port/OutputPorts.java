package dev.heddle.engine.packet.port;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.host.Endpoint;
import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.event.WindowGrid;
import dev.heddle.engine.packet.state.InputQueues;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.Delivery;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The ports of a region at work. Each sends whenever its link is free and its arbiter finds a packet, and knows when it next has
 * something to do. A packet that finds its port idle costs no event beyond its arrival.
 */
public final class OutputPorts {
    /** The payload of a congestion notification packet. */
    public static final int ACKNOWLEDGEMENT_PAYLOAD = 16;

    private final RegionState region;
    private final PortTable ports;
    private final PacketPool packets;
    private final CreditReturns credits;
    private final OutputArbiters arbiters;
    private final BorrowingContext borrowing;
    private final PacketLinks links;
    private final int switchPorts;

    /** By endpoint; only the region's own are there. */
    private final HostAdapter[] adapters;

    public OutputPorts(
            RegionState region,
            CreditReturns credits,
            OutputArbiters arbiters,
            BorrowingContext borrowing,
            PacketLinks links,
            IntUnaryOperator laneOfFlow) {
        this.region = region;
        this.credits = credits;
        this.arbiters = arbiters;
        this.borrowing = borrowing;
        this.links = links;
        ports = region.ports();
        packets = region.packets();
        Network network = region.subnet().hardware.network();
        switchPorts = network.switchPorts();
        adapters = new HostAdapter[network.endpoints()];
        HostAdapter.Context context = new HostAdapter.Context(region, arbiters, borrowing, links, laneOfFlow);
        for (Endpoint endpoint : region.hosts().endpoints()) {
            adapters[endpoint.number()] = new HostAdapter(endpoint, context);
            region.wake(switchPorts + endpoint.number(), 0);
        }
        region.hosts().onNewMessage((endpoint, time) -> {
            adapters[endpoint].expect(time);
            region.wake(switchPorts + endpoint, time);
        });
    }

    /** Brings a port up to date: it does what was due before now, and has the credits that have come. */
    public void catchUp(int port, long now) {
        while (ports.wakeAt(port) < now) {
            serve(port, ports.wakeAt(port));
        }
        credits.collect(port, now);
    }

    /** Lets an adapter take up the packets of before now, before its sources or throttles are read or changed. */
    public void catchUpAdapter(int endpoint, long now) {
        adapters[endpoint].catchUp(now);
    }

    /**
     * Sends on the packets of some sorted heads, which are routed, until one needs more than {@link OutputArbiters#pass}. Returns its
     * index. The loop has no calls, so it keeps its values in registers.
     */
    public int passWhilePossible(long[] heads, int from, int end) {

        links.reserve(end - from);
        long windowStart = region.events().windowStart();
        int i = from;
        for (; i < end; i++) {
            int packet = RegionEvents.subject(heads[i]);
            int port = packets.output(packet);
            long start = arbiters.pass(
                    port, packet, RegionEvents.input(heads[i]), windowStart + WindowGrid.offset(heads[i]));
            if (start == OutputArbiters.NONE) {
                break;
            }
            long tailLeaves = ports.busyUntil(port);
            int channel = arbiters.channelOf(packet);
            links.returnCredits(packet, tailLeaves);
            links.enterLink(packet, port, channel, start, tailLeaves);
        }
        return i;
    }

    /** A packet at a switch is ready to leave by a port. */
    public void accept(int port, int packet, long now) {
        catchUp(port, now);
        long start = ports.isQuiet(port)
                ? arbiters.pass(port, packet, region.cables().farInput(packets.sender(packet)), now)
                : OutputArbiters.NONE;
        if (start != OutputArbiters.NONE) {
            links.transmit(packet, port, arbiters.channelOf(packet), start);
            return;
        }
        // A packet that joins others changes nothing for now, unless it makes its lane borrow.
        boolean joinsOthers =
                region.queues().peek(port, arbiters.channelOf(packet)) != InputQueues.NONE && ports.wakeAt(port) > now;
        arbiters.enqueue(port, packet, now);
        if (!joinsOthers || borrowing.anyBorrows()) {
            serve(port, now);
        }
    }

    /** Sends a packet if one may go, lets the loans follow the backlog, and sees that the port wakes for what is left. */
    public void serve(int port, long now) {
        credits.collect(port, now);
        long due = port < switchPorts
                ? serveSwitchPort(port, now)
                : serveEndpoint(port, adapters[port - switchPorts], now);
        if (due != ports.wakeAt(port)) {
            ports.wakeAt(port, Long.MAX_VALUE);
            region.wake(port, due < ArrivalProcess.NEVER ? due : Long.MAX_VALUE);
        }
    }

    /** Returns when the port next has work. */
    private long serveSwitchPort(int port, long now) {
        BorrowedLanes borrowed = borrowing.at(port);
        do {
            int channel = ports.busyUntil(port) <= now && ports.waitingLanes(port) != 0
                    ? arbiters.arbitrate(port, 0)
                    : OutputArbiters.NONE;
            if (channel != OutputArbiters.NONE) {
                links.transmit(arbiters.dequeue(port, channel, now), port, channel, now);
            }
        } while (borrowed != null && borrowed.review(now));
        return nextOfLink(port, ports.waitingLanes(port) != 0, borrowed, now);
    }

    /** When the link comes free for a backlog, or a credit comes that the port waits for. */
    private long nextOfLink(int port, boolean hasBacklog, @Nullable BorrowedLanes borrowed, long now) {
        boolean awaitsLink = hasBacklog && ports.busyUntil(port) > now && !arbiters.lacksCreditsAnyway(port);
        boolean listens = (hasBacklog && !awaitsLink) || (borrowed != null && borrowed.anyOnLoan());
        ports.listen(port, listens);
        return Math.min(
                awaitsLink ? ports.busyUntil(port) : Long.MAX_VALUE,
                listens ? credits.nextArrival(port) : Long.MAX_VALUE);
    }

    /** Returns when the port next has work. */
    private long serveEndpoint(int port, HostAdapter adapter, long now) {
        if (adapter.sendAhead(now)) {
            return Math.max(adapter.nextCreation(), ports.busyUntil(port));
        }
        BorrowedLanes borrowed = borrowing.at(port);
        adapter.fill(now);
        do {
            if (borrowed != null || !ports.isUp(port)) {
                adapter.refill(now);
            }
            if (ports.busyUntil(port) <= now
                    && (sendAcknowledgement(port, adapter, now) || sendData(port, adapter, now))) {
                adapter.refill(now);
            }
        } while (borrowed != null && borrowed.review(now));
        boolean hasData = ports.waitingLanes(port) != 0;
        long due = nextOfLink(port, hasData || adapter.hasAcknowledgement(), borrowed, now);
        if (adapter.throttles != null && hasData && ports.busyUntil(port) <= now) {
            due = Math.min(due, adapter.throttles.nextOpening());
        }
        // Unless a new packet can make its lane borrow, the adapter may catch up on it when the link is free.
        long idleFrom = borrowed == null && ports.isUp(port) ? ports.busyUntil(port) : 0;
        return Math.min(due, Math.max(adapter.nextCreation(), idleFrom));
    }

    private boolean sendData(int port, HostAdapter adapter, long now) {
        if (ports.waitingLanes(port) == 0) {
            return false;
        }
        LaneThrottles throttles = adapter.throttles;
        int channel = arbiters.arbitrate(port, throttles == null ? 0 : throttles.closed(now));
        if (channel == OutputArbiters.NONE) {
            return false;
        }
        int packet = arbiters.dequeue(port, channel, now);
        if (throttles != null) {
            throttles.sent(packet, now);
        }
        links.inject(packet, port, channel, now);
        return true;
    }

    /** It goes before all data, and needs no turn of the arbiter. */
    private boolean sendAcknowledgement(int port, HostAdapter adapter, long now) {
        if (!adapter.hasAcknowledgement()) {
            return false;
        }
        int size = ACKNOWLEDGEMENT_PAYLOAD + region.subnet().hardware.overhead();
        Delivery acknowledgement = requireNonNull(adapter.acknowledgements)
                .take(lane -> ports.credits(port, lane * ports.classes()) >= InfiniBandStandard.blocks(size));
        if (acknowledgement == null) {
            return false;
        }
        int channel = acknowledgement.lane * ports.classes();
        ports.occupy(port, channel, size, now);
        links.inject(packets.createAcknowledgement(acknowledgement, size), port, channel, now);
        return true;
    }
}
