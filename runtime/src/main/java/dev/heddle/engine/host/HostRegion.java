package dev.heddle.engine.host;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.host.loop.ClosedLoops;
import dev.heddle.engine.host.loop.PacketEnd;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.workload.traffic.Delivery;
import dev.heddle.workload.traffic.DropCause;
import dev.heddle.workload.traffic.PacketStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The endpoints of one region of an engine, which tells it what becomes of each packet. One thread uses it at a time. */
public final class HostRegion {
    private final HostLayer layer;
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final List<JobMessages.Report> reports = new ArrayList<>();

    private final List<PacketEnd> ends = new ArrayList<>();

    /** Packets on their last link, whose end arrives only after the time up to which the engine runs. */
    private final List<Delivery> arriving = new ArrayList<>();

    /** By flow, those of the thread that runs it. */
    private TrafficCounters[] counters;

    private Waker waker = (endpoint, time) -> {};
    private long countUntil = Long.MAX_VALUE;

    /** An engine, as it is told that an endpoint will have a new message. */
    @FunctionalInterface
    public interface Waker {
        void wake(int endpoint, long time);
    }

    HostRegion(HostLayer layer, TrafficCounters[] counters) {
        this.layer = layer;
        this.counters = counters;
    }

    void add(Endpoint endpoint) {
        endpoints.add(endpoint);
        endpoint.sources().forEach(source -> source.region = this);
    }

    public List<Endpoint> endpoints() {
        return Collections.unmodifiableList(endpoints);
    }

    public void onNewMessage(Waker engine) {
        waker = engine;
    }

    void wake(int endpoint, long time) {
        waker.wake(endpoint, time);
    }

    /** From now on, the thread of that number runs it. */
    public void countOn(int thread) {
        counters = layer.countersOf(thread);
    }

    TrafficCounters counters(int flow) {
        return counters[flow];
    }

    /** The engine is about to simulate all before the given time. */
    void advanceTo(long time) {
        countUntil = time;
        arriving.stream().filter(packet -> packet.arrived < time).forEach(this::count);
        arriving.removeIf(packet -> packet.arrived < time);
    }

    /** The time before which the engine has been told to simulate. */
    public long runsUntil() {
        return countUntil;
    }

    /** The end of a packet leaves its source's link at the given time. */
    public void left(int message, long time) {
        if (message > Delivery.NO_MESSAGE) {
            MessageTransfer transfer = layer.transfer(message);
            if (--transfer.packetsToLeave == 0) {
                reports.add(new JobMessages.Report(JobMessages.Fate.LEFT, transfer, time));
            }
        }
    }

    /** Some of a data packet reaches its destination. */
    public void received(int flow, long time, int size) {
        counters[flow].received(time, size);
    }

    /** All of a data packet is certain to arrive. The packets for one endpoint come in the order of their arrival. */
    public void arrives(Delivery packet) {
        layer.countOrder(packet, counters[packet.flow]);
        if (packet.arrived < countUntil) {
            count(packet);
        } else {
            arriving.add(packet.copy());
        }
        if (loopsOf(packet.flow) != null) {
            reportEnd(packet, packet.arrived + layer.timing().arrivalDelay(), false);
        } else if (packet.message != Delivery.NO_MESSAGE) {
            MessageTransfer transfer = layer.transfer(packet.message);
            if (--transfer.packetsToArrive == 0) {
                reports.add(new JobMessages.Report(
                        JobMessages.Fate.ARRIVED,
                        transfer,
                        packet.arrived + layer.timing().arrivalDelay()));
            }
        }
    }

    private void count(Delivery packet) {
        counters[packet.flow].delivered(packet);
        layer.observer.accept(packet);
    }

    /** Whether {@link #answer} must be called for every packet. */
    public boolean answersPackets() {
        return layer.needsAcknowledgements();
    }

    /** A packet of either kind arrives now. Returns whether its destination has an acknowledgement to send for it. */
    public boolean answer(Delivery packet) {
        Endpoint destination = layer.endpoint(packet.destination);
        if (packet.flow == Delivery.ACKNOWLEDGEMENT) {
            destination.gates().get(packet.lane).acknowledge(packet);
            return false;
        }
        boolean answers = layer.acknowledges(packet);
        if (answers) {
            requireNonNull(destination.acknowledgements()).add(packet);
        }
        return answers;
    }

    /** A packet of either kind is dropped. */
    public void lost(Delivery packet, long now, DropCause cause) {
        if (packet.flow != Delivery.ACKNOWLEDGEMENT) {
            counters[packet.flow].lost(now, packet.created, cause);
        }
        if (loopsOf(packet.flow) != null) {
            reportEnd(packet, now + layer.timing().lossDelay(), true);
        } else if (packet.message > Delivery.NO_MESSAGE) {
            reportLoss(layer.transfer(packet.message), now);
        }
    }

    /** Null unless they follow the flow. */
    @Nullable
    ClosedLoops loopsOf(int flow) {
        ClosedLoops loops = layer.loops;
        return loops != null && loops.follows(flow) ? loops : null;
    }

    private void reportEnd(Delivery packet, long time, boolean isLost) {
        ends.add(new PacketEnd(
                time, packet.flow, packet.source, packet.destination, packet.message, packet.created, isLost));
    }

    void reportLoss(PacketSource source, PacketStream packet, long now) {
        ends.add(new PacketEnd(
                now + layer.timing().lossDelay(),
                source.flow,
                source.endpoint,
                packet.destination,
                packet.ticket,
                packet.time,
                true));
    }

    void handOverEnds(ClosedLoops loops) {
        ends.forEach(loops::add);
        ends.clear();
    }

    void reportLoss(MessageTransfer transfer, long now) {
        reports.add(new JobMessages.Report(
                JobMessages.Fate.LOST, transfer, now + layer.timing().lossDelay()));
    }

    void handOverReports(JobMessages messages) {
        for (int i = 0; i < reports.size(); i++) {
            messages.receive(reports.get(i));
        }
        reports.clear();
    }

    /** A packet of either kind is still in the fabric at the end of the run. */
    public void leftOver(int flow) {
        if (flow != Delivery.ACKNOWLEDGEMENT) {
            counters[flow].leftOver(1);
        }
    }

    /** The threads' counters have been added up. */
    void close() {
        countOn(0);
        arriving.forEach(packet -> leftOver(packet.flow));
        arriving.clear();
    }
}
