package dev.heddle.engine.packet;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.IntList;
import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.HostRegion;
import dev.heddle.engine.packet.event.RegionEvents;
import dev.heddle.engine.packet.event.WindowGrid;
import dev.heddle.engine.packet.event.WindowSorter;
import dev.heddle.engine.packet.port.BorrowingContext;
import dev.heddle.engine.packet.port.BorrowingListener;
import dev.heddle.engine.packet.port.CongestionSignal;
import dev.heddle.engine.packet.port.CreditReturns;
import dev.heddle.engine.packet.port.LinkFailures;
import dev.heddle.engine.packet.port.OutputArbiters;
import dev.heddle.engine.packet.port.OutputPorts;
import dev.heddle.engine.packet.port.PacketLinks;
import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.engine.packet.state.SubnetState;
import dev.heddle.engine.parallel.Region;
import dev.heddle.engine.parallel.Round;
import org.jspecify.annotations.Nullable;

/**
 * Some switches with their endpoints, run window by window. Within a window no switch can affect another, so only the order of
 * events at each switch matters.
 */
final class PacketRegion implements Region {
    /** The rows of so many events stay in the cache together. */
    private static final int EVENTS_PER_BATCH = 256;

    final RegionState state;
    final BorrowingContext borrowing;
    final CreditReturns credits;
    final OutputArbiters arbiters;
    final OutputPorts outputs;
    final PacketLinks links;
    final PacketSwitches switches;

    /** Only with faults. */
    final @Nullable LinkFailures failures;

    private final RegionEvents events;
    private final PortTable ports;

    private final WindowSorter sorter;
    private final CacheWarmer cache;

    PacketRegion(
            int number,
            PacketFabric fabric,
            SubnetState subnet,
            RunState runState,
            HostRegion hosts,
            BorrowingListener listener) {
        state = RegionState.of(number, subnet, hosts);
        events = state.events();
        ports = state.ports();
        sorter = new WindowSorter(subnet.lookAhead.grid());
        cache = new CacheWarmer(state);
        borrowing = new BorrowingContext(state, listener);
        credits = new CreditReturns(state);
        arbiters = new OutputArbiters(state, borrowing, fabric.tables());
        failures = runState.faults()
                .map(faults -> new LinkFailures(state, faults.schedule()))
                .orElse(null);
        links = new PacketLinks(
                state,
                credits,
                runState.hosts()
                        .acknowledgingGates()
                        .map(gates -> CongestionSignal.of(state, gates))
                        .orElse(null),
                failures);
        outputs = new OutputPorts(state, credits, arbiters, borrowing, links, fabric::laneOfTraffic);
        switches = new PacketSwitches(fabric, state, outputs, links, runState.faults());
    }

    @Override
    public HostRegion hosts() {
        return state.hosts();
    }

    /** What is sent between two rounds counts as mail of the first. */
    @Override
    public void collectMail(int round) {
        for (int sender = 0; sender < state.subnet().partition.regions(); sender++) {
            state.subnet().outboxes(sender, round - 1)[state.number()].emptyInto(state.packets(), events);
        }
        links.postFor(round - 1);
    }

    @Override
    public long run(Round round, int thread, long limit) {
        links.postFor(round.number());
        long now = events.nextTime(round.start());
        while (now < round.end()) {
            events.beginWindow(now, round.end());
            credits.beginWindow();
            forwardHeads();
            runTimersBefore(Long.MAX_VALUE);
            serveDuePorts();
            credits.endWindow();
            links.dispatch();
            now = events.nextTime(events.windowEnd());
        }
        return links.hasPosted() ? round.end() : Math.min(now, limit);
    }

    private void forwardHeads() {
        LongBatch due = events.takeHeads();
        long[] heads = sorter.sort(due);
        for (int from = 0; from < due.size(); from += EVENTS_PER_BATCH) {
            forward(heads, from, Math.min(due.size(), from + EVENTS_PER_BATCH));
        }
    }

    private void forward(long[] heads, int from, int end) {
        boolean warms = cache.pays();
        if (warms) {
            cache.warmPackets(heads, from, end);
        }
        boolean routed = switches.routeEarly(heads, from, end);
        if (routed && warms) {
            cache.warmOutputs(heads, from, end);
        }
        boolean passesInBulk = routed && !state.packets().isTimed();
        for (int i = from; i < end; i++) {
            i = passesInBulk ? outputs.passWhilePossible(heads, i, end) : i;
            if (i < end) {
                long now = events.windowStart() + WindowGrid.offset(heads[i]);
                runTimersBefore(now);
                switches.forward(RegionEvents.subject(heads[i]), now);
            }
        }
    }

    private void runTimersBefore(long time) {
        for (long now = events.nextTimer(); now < time; now = events.nextTimer()) {
            runTimer(events.takeTimer(), now);
        }
    }

    private void runTimer(long timer, long now) {
        int subject = RegionEvents.subject(timer);
        switch (RegionEvents.Timer.kind(timer)) {
            case RegionEvents.Timer.STORE_LEFT -> rerouting().releasePlace(subject, now);
            case RegionEvents.Timer.RETRY -> switches.forward(subject, now);
            case RegionEvents.Timer.AT_ENDPOINT -> answer(subject, now);
            default -> {
                if (ports.wakeAt(subject) == now) {
                    outputs.serve(subject, now);
                }
            }
        }
    }

    private void answer(int packet, long now) {
        int endpoint = state.packets().destination(packet);
        int port = state.subnet().hardware.network().endpointPort(endpoint);
        outputs.catchUpAdapter(endpoint, now);
        if (ports.isUp(port) && hosts().answer(state.packets().describe(packet, now))) {
            state.wake(port, now);
        }
        state.packets().free(packet);
    }

    private void serveDuePorts() {
        IntList due = events.portsDue();
        long windowEnd = events.windowEnd();
        for (int i = 0; i < due.size(); ) {
            int end = Math.min(due.size(), i + EVENTS_PER_BATCH);
            if (cache.pays()) {
                cache.warmQueues(due, i, end);
            }
            for (; i < end; i++) {
                int port = due.get(i);
                if (ports.wakeAt(port) < windowEnd) {
                    outputs.serve(port, ports.wakeAt(port));
                }
            }
        }
    }

    /** Only with faults. */
    PacketRerouting rerouting() {
        return requireNonNull(switches.rerouting);
    }

    void countLeftOver() {
        PacketPool packets = state.packets();
        packets.live()
                .filter(packet -> packets.place(packet) != PacketPool.ARRIVING)
                .forEach(packet -> hosts().leftOver(packets.flow(packet)));
    }
}
