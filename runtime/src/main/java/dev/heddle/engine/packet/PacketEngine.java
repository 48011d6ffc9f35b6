package dev.heddle.engine.packet;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.SourceQueue;
import dev.heddle.engine.host.SourceQueues;
import dev.heddle.engine.host.ThrottleGate;
import dev.heddle.engine.packet.event.EventQueue;
import dev.heddle.fault.FaultInjector;
import dev.heddle.infiniband.qos.TableChange;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.routing.Channel;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.DropCause;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs an InfiniBand fabric from event to event. A switch buffers per input and lane, with a queue per output and no
 * contention in the crossbar. A hop costs one event, and one more if the packet has to wait.
 */
final class PacketEngine implements Engine {
    // An event is its kind and an index. At equal times they happen in this order.
    private static final int KIND_SHIFT = 28;
    private static final int FAULT = 0;
    private static final int TABLE_CHANGE = 1;
    private static final int PERIOD_END = 2;
    private static final int STORE_LEFT = 3;
    private static final int ARRIVAL = 4;
    private static final int WAKE_UP = 5;

    // The lines of the event queue.
    private static final int TO_SWITCH = 0;
    private static final int LINK_FREE = 1;

    final OutputPort[] ports;
    final PacketPool pool = new PacketPool();
    final PacketRouteSelector router;

    private final PacketFabric fabric;
    private final @Nullable PacketAcknowledgements acknowledgements;
    private final TrafficCounters[] trafficCounters;
    private final PacketEventListener listener;
    private final long switchLatency;
    private final EventQueue events = new EventQueue(LINK_FREE + 1);
    private final @Nullable PacketFaultTarget faultTarget;
    private final BorrowingContext borrowing;
    private long now;
    private long advancingTo;
    private long tableChanges;

    PacketEngine(PacketFabric fabric, RunState runState, PacketEventListener listener) {
        SourceQueues sources = runState.sources();
        MeasurementWindow window = runState.window();
        this.fabric = fabric;
        this.listener = listener;
        acknowledgements = runState.acknowledgingGates()
                .map(gates -> new PacketAcknowledgements(fabric, pool, gates))
                .orElse(null);
        trafficCounters = sources.trafficCounters().toArray(TrafficCounters[]::new);
        switchLatency = fabric.hardware().switchLatency();
        borrowing = new BorrowingContext(fabric, window, listener, time -> schedule(time, PERIOD_END, 0));
        Network network = fabric.network();
        ports = new OutputPort[network.ports()];
        for (int number = 0; number < ports.length; number++) {
            List<SourceQueue> own = network.isEndpoint(number) ? sources.at(number - network.switchPorts()) : List.of();
            OutputPort port = new OutputPort(number, fabric, window);
            ports[number] = port;
            if (!own.isEmpty()) {
                port.adapter = new HostAdapter(port, own, fabric, pool);
                port.gates = gates(port, runState);
                wake(port, 0);
            }
        }
        network.linkedPorts().forEach(port -> borrowing.attachTo(ports[port]));
        router = new PacketRouteSelector(fabric, ports);
        IntStream.range(0, fabric.changes().size())
                .forEach(i -> schedule(fabric.changes().get(i).time(), TABLE_CHANGE, i));
        faultTarget = runState.faults()
                .map(faults -> new PacketFaultTarget(fabric, faults, this, sources))
                .orElse(null);
        if (faultTarget != null) {
            faultTarget.faults.start(faultTarget);
            scheduleFaults(faultTarget.faults);
        }
    }

    private @Nullable LaneThrottles gates(OutputPort port, RunState runState) {
        int host = port.number - fabric.network().switchPorts();
        List<ThrottleGate> gates = IntStream.range(0, port.backlogs.length)
                .boxed()
                .flatMap(lane -> runState.gate(host, lane, new PacketPortCounters(this)).stream())
                .toList();
        return gates.isEmpty() ? null : new LaneThrottles(port, gates);
    }

    private void scheduleFaults(FaultInjector faults) {
        if (faults.nextTime() < ArrivalProcess.NEVER) {
            schedule(faults.nextTime(), FAULT, 0);
        }
    }

    private void runFaults(FaultInjector faults) {
        faults.runUntil(now);
        scheduleFaults(faults);
    }

    private void schedule(long time, int kind, int index) {
        schedule(EventQueue.NO_LINE, time, kind, index);
    }

    private void schedule(int line, long time, int kind, int index) {
        events.add(line, time, (kind << KIND_SHIFT) | index);
    }

    @Override
    public void advanceTo(long time) {
        advancingTo = time;
        for (int event = events.removeBefore(time); event >= 0; event = events.removeBefore(time)) {
            now = events.time();
            int index = event & ((1 << KIND_SHIFT) - 1);
            switch (event >> KIND_SHIFT) {
                case ARRIVAL -> arrive(pool.get(index));
                case WAKE_UP -> wakeUp(ports[index]);
                case STORE_LEFT -> requireNonNull(faultTarget).releasePlace(index);
                case PERIOD_END -> endPeriod();
                case FAULT -> runFaults(requireNonNull(faultTarget).faults);
                default -> changeTables(fabric.changes().get(index));
            }
        }
        now = time;
        catchUp();
    }

    /** Lets the adapters take up the packets of before now, so that the sources' and lanes' figures are complete. */
    void catchUp() {
        for (int port = fabric.network().switchPorts(); port < ports.length; port++) {
            HostAdapter adapter = ports[port].adapter;
            if (adapter != null) {
                adapter.catchUp(now);
            }
        }
    }

    /** At a host, its end has come; at a switch, its head has come and passed the switch's latency. */
    private void arrive(Packet packet) {
        if (packet.input == Network.NONE) {
            deliver(packet);
            return;
        }
        forward(packet);
    }

    /** Sends a packet on from its switch, or queues it there. */
    void forward(Packet packet) {
        if (faultTarget != null) {
            if (!faultTarget.route(packet, now)) {
                return;
            }
        } else if (packet.output == Network.NONE || router.chooses()) {
            fabric.routing().route(router.show(packet, now));
        }
        OutputPort output = ports[packet.output];
        if (router.defers(packet)) {
            schedule(now + output.bufferTime() / PacketRouteSelector.TRIES_PER_BUFFER, ARRIVAL, packet.id);
            return;
        }
        // On a faster link, a packet must start late enough not to overtake its own tail.
        long earliest = packet.tailArrives + switchLatency - output.wireTime(packet.size);
        if (earliest > now) {
            schedule(earliest, ARRIVAL, packet.id);
            return;
        }
        int channel = output.pass(packet, now);
        if (channel >= 0) {
            transmit(packet, output, channel);
        } else {
            output.enqueue(packet.input, packet, now);
            serve(output);
        }
    }

    private void deliver(Packet packet) {
        if (!packet.isAcknowledgement()) {
            trafficCounters[packet.traffic].received(packet.tailArrives, packet.size);
            trafficCounters[packet.traffic].delivered(packet.tailArrives, packet);
            listener.delivered(packet.tailArrives, packet);
        }
        if (acknowledgements != null) {
            OutputPort port = ports[fabric.network().endpointPort(packet.destination)];
            if (acknowledgements.receive(packet, port)) {
                wake(port, now);
            }
        }
        pool.recycle(packet);
    }

    void drop(Packet packet, DropCause cause) {
        freeBuffer(packet);
        if (!packet.isAcknowledgement()) {
            trafficCounters[packet.traffic].lost(now, packet.created, cause);
        }
        pool.recycle(packet);
    }

    /** Returns the credits of a packet that its switch takes out of the buffer, or its place in the store. */
    void freeBuffer(Packet packet) {
        if (packet.sender >= 0) {
            returnCredits(packet, ports[packet.sender], Math.max(now, packet.tailArrives));
        } else if (packet.sender == Packet.SET_ASIDE) {
            schedule(now, STORE_LEFT, packet.switchId);
        }
    }

    private void wakeUp(OutputPort port) {
        if (port.wakeAt == now) {
            port.wakeAt = Long.MAX_VALUE;
            serve(port);
        }
    }

    /** Sends a packet if one may go, lets the loans follow the backlog, and sees that the port wakes for what is left. */
    private void serve(OutputPort port) {
        HostAdapter adapter = port.adapter;
        BorrowedLanes borrowedLanes = port.borrowedLanes;
        boolean wasBusy = port.busyUntil > now;
        port.credits.collect(now);
        do {
            if (adapter != null) {
                adapter.fill(now);
            }
            if (port.busyUntil <= now && port.hasBacklog() && send(port) && adapter != null) {
                adapter.fill(now);
            }
        } while (borrowedLanes != null && borrowedLanes.review(now));
        port.listening =
                (port.hasBacklog() && port.busyUntil <= now) || (borrowedLanes != null && borrowedLanes.anyOnLoan());
        long due = nextWork(port);
        wake(!wasBusy && due == port.busyUntil ? LINK_FREE : EventQueue.NO_LINE, port, due);
    }

    private long nextWork(OutputPort port) {
        long due = Math.min(
                port.hasBacklog() && port.busyUntil > now ? port.busyUntil : Long.MAX_VALUE,
                port.listening ? port.credits.nextArrival() : Long.MAX_VALUE);
        if (port.adapter == null) {
            return due;
        }
        long opening = port.gates != null && port.hasBacklog() && port.busyUntil <= now
                ? port.gates.nextOpening()
                : Long.MAX_VALUE;
        // Unless a new packet can make its lane borrow, the adapter may catch up on it when the link is free.
        long idleFrom = port.borrowedLanes == null && !port.isDown() ? port.busyUntil : 0;
        return Math.min(Math.min(due, opening), Math.max(port.adapter.nextCreation(), idleFrom));
    }

    void wake(OutputPort port, long time) {
        wake(EventQueue.NO_LINE, port, time);
    }

    private void wake(int line, OutputPort port, long time) {
        if (time < port.wakeAt && time < ArrivalProcess.NEVER) {
            port.wakeAt = time;
            schedule(line, time, WAKE_UP, port.number);
        }
    }

    private boolean send(OutputPort port) {
        Packet acknowledgement = acknowledgements == null ? null : port.takeAcknowledgement(now);
        if (acknowledgement != null) {
            transmit(acknowledgement, port, acknowledgement.heldChannel);
            return true;
        }
        int channel = port.arbitrate(now);
        if (channel >= 0) {
            Packet packet = port.dequeue(channel, now);
            if (port.gates != null) {
                port.gates.sent(packet, now);
            }
            transmit(packet, port, channel);
        }
        return channel >= 0;
    }

    private void transmit(Packet packet, OutputPort port, int channel) {
        long tailLeaves = now + port.wireTime(packet.size);
        if (packet.sender == Network.NONE) {
            packet.injected = now;
        } else if (packet.sender == Packet.SET_ASIDE) {
            schedule(tailLeaves, STORE_LEFT, packet.switchId);
        } else {
            returnCredits(packet, ports[packet.sender], tailLeaves);
        }
        if (acknowledgements != null) {
            acknowledgements.exchangeTelemetry(packet, port, now);
        }
        packet.sender = port.number;
        packet.deferrals = 0;
        packet.heldChannel = channel;
        packet.output = Network.NONE;
        packet.tailArrives = tailLeaves + port.cableDelay;
        packet.switchId = port.farSwitch;
        packet.input = port.farInput;
        if (packet.tailArrives > port.failsAt) {
            requireNonNull(faultTarget).markForDropping(packet);
            return;
        }
        if (port.farInput != Network.NONE) {
            packet.hops++;
            schedule(TO_SWITCH, now + port.cableDelay + switchLatency, ARRIVAL, packet.id);
            return;
        }
        // A host takes every packet at once, so its arrival is no event unless the run may be looked at before then, or
        // the host may answer.
        returnCredits(packet, port, packet.tailArrives);
        if (packet.tailArrives < advancingTo && acknowledgements == null) {
            deliver(packet);
        } else {
            schedule(packet.tailArrives, ARRIVAL, packet.id);
        }
    }

    private void returnCredits(Packet packet, OutputPort sender, long freed) {
        sender.credits.sendBack(freed + sender.cableDelay, packet.heldChannel, packet.blocks);
        if (sender.listening) {
            wake(sender, freed + sender.cableDelay);
        }
    }

    private void endPeriod() {
        for (BorrowedLanes borrowedLanes : borrowing.endPeriod(now)) {
            wake(borrowedLanes.port(), now);
        }
    }

    private void changeTables(TableChange change) {
        OutputPort port = ports[change.port()];
        port.load(change.tables());
        tableChanges++;
        if (port.borrowedLanes != null && change.admittedLane() >= 0) {
            port.borrowedLanes.restart(change.admittedLane(), now);
        }
        wake(port, now);
    }

    @Override
    public List<Channel> findDeadlock() {
        if (faultTarget != null && !faultTarget.faults.isSettled()) {
            return List.of();
        }
        Set<Packet> awaitingStore = faultTarget == null ? Set.of() : faultTarget.awaitingStore();
        return fabric.routing().isDeadlockFreeByConstruction() && awaitingStore.isEmpty()
                ? List.of()
                : PacketDeadlockDetector.findDeadlock(
                        pool,
                        ports,
                        awaitingStore,
                        switchId -> requireNonNull(faultTarget).faults.stores().fill(switchId));
    }

    @Override
    public double busyTicks(int port) {
        return faultTarget == null ? ticksAtFullRate(port) : faultTarget.busyTime.ticks(port, ticksAtFullRate(port));
    }

    double ticksAtFullRate(int port) {
        return (double) ports[port].bytesSent / fabric.hardware().linkRate(port);
    }

    @Override
    public void countLeftOver() {
        pool.live()
                .filter(packet -> !packet.isAcknowledgement())
                .forEach(packet -> trafficCounters[packet.traffic].leftOver(1));
    }

    @Override
    public void report(double windowLength, MetricValues values) {
        new LaneMetrics(
                        fabric.qos(),
                        fabric.network()
                                .linkedPorts()
                                .mapToObj(port -> ports[port])
                                .toList(),
                        borrowing,
                        now,
                        windowLength)
                .report(tableChanges, values);
    }
}
