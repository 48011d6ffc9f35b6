package dev.heddle.engine.packet;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.BusyTime;
import dev.heddle.engine.host.SourceQueues;
import dev.heddle.fault.Fault;
import dev.heddle.fault.FaultInjector;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.FaultTarget;
import dev.heddle.fault.NetworkCondition;
import dev.heddle.fault.SetAsideStores;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.DropCause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries faults out in the packet engine. */
final class PacketFaultTarget implements FaultTarget {
    /** A management datagram: 256 bytes and its headers. */
    private static final int NOTICE_BYTES = 290;

    final FaultInjector faults;
    final BusyTime busyTime = new BusyTime();

    private final PacketFabric fabric;
    private final Network network;
    private final PacketEngine engine;
    private final SourceQueues sources;
    /** By port, the times at which its link will still go down. */
    private final Map<Integer, Deque<Long>> failures = new HashMap<>();
    /** By switch, the packets for which its tables know no way yet. */
    private final Map<Integer, List<Packet>> stranded = new HashMap<>();
    /** By switch, the packets that wait for a place in its store, in the order in which they came. They keep their credits. */
    private final Map<Integer, Deque<Packet>> awaitingStore = new HashMap<>();
    /** Those whose end will not cross their link before it fails. */
    private final List<Packet> doomed = new ArrayList<>();

    private @Nullable NetworkCondition condition;

    PacketFaultTarget(PacketFabric fabric, FaultInjector faults, PacketEngine engine, SourceQueues sources) {
        this.fabric = fabric;
        this.network = fabric.network();
        this.faults = faults;
        this.engine = engine;
        this.sources = sources;
        for (FaultSchedule.Step step : faults.schedule().steps()) {
            for (int port : step.fault().action() == Fault.Action.FAIL ? step.ports() : List.<Integer>of()) {
                failures.computeIfAbsent(port, first -> new ArrayDeque<>())
                        .add(step.fault().time());
            }
        }
        failures.forEach((port, times) -> engine.ports[port].failsAt = times.remove());
    }

    /** Takes a packet that a fault will cut on the link that it has just entered. Its head goes no further. */
    void markForDropping(Packet packet) {
        doomed.add(packet);
    }

    /** Routes a packet at its switch. Returns whether it may queue for its output; if not, it has been seen to. */
    boolean route(Packet packet, long now) {
        if (condition != null && condition.hasFailedSwitch(packet.switchId)) {
            engine.drop(packet, DropCause.CUT);
            return false;
        }
        boolean routed =
                (packet.output != Network.NONE && !faults.reroutes()) || faults.route(engine.router.show(packet, now));
        if (!routed || (!faults.reroutes() && engine.ports[packet.output].isDown())) {
            return takeIn(packet, now);
        }
        if (packet.output == Network.NONE) {
            stranded.computeIfAbsent(packet.switchId, first -> new ArrayList<>())
                    .add(packet);
        }
        return packet.output != Network.NONE;
    }

    private boolean takeIn(Packet packet, long now) {
        Optional<DropCause> loss = faults.loss(packet.switchId, packet.destination);
        if (loss.isPresent()) {
            engine.drop(packet, loss.get());
            return false;
        }
        SetAsideStores stores = faults.stores();
        if (!stores.hasRoom(packet.switchId)) {
            awaitingStore
                    .computeIfAbsent(packet.switchId, first -> new ArrayDeque<>())
                    .add(packet);
            return false;
        }
        stores.admit(packet.switchId);
        stores.countTakenIn(packet.switchId);
        engine.freeBuffer(packet);
        packet.sender = Packet.SET_ASIDE;
        return route(packet, now);
    }

    /** The end of a packet has left a switch's store. */
    void releasePlace(int switchId) {
        faults.stores().release(switchId);
        Deque<Packet> waiting = awaitingStore.get(switchId);
        while (waiting != null && !waiting.isEmpty() && faults.stores().hasRoom(switchId)) {
            engine.forward(waiting.remove());
        }
    }

    /** The packets that wait for a place in a full store. */
    Set<Packet> awaitingStore() {
        return awaitingStore.values().stream().flatMap(Deque::stream).collect(Collectors.toSet());
    }

    @Override
    public int packetsPerPort() {
        return fabric.qos().lanes().size()
                * fabric.classes()
                * fabric.hardware().bufferBlocks();
    }

    @Override
    public void prepare(long now) {
        engine.catchUp();
    }

    @Override
    public void apply(FaultSchedule.Step step, NetworkCondition after, long now) {
        condition = after;
        for (int link : step.fault().part().links()) {
            IntStream.of(link, network.peer(link)).forEach(port -> {
                engine.ports[port].setShare(fabric.hardware(), after.share(port));
                busyTime.changeRate(port, engine.ticksAtFullRate(port), after.share(port));
            });
        }
        for (int number : step.ports()) {
            if (after.isDown(number)) {
                takeDown(engine.ports[number], now);
            } else {
                engine.ports[number].busyUntil = now;
                engine.wake(engine.ports[number], now);
            }
        }
        doomed.removeIf(packet -> {
            boolean isCut = engine.ports[packet.sender].isDown();
            if (isCut) {
                engine.drop(packet, DropCause.CUT);
            }
            return isCut;
        });
        if (step.fault().action() == Fault.Action.FAIL) {
            step.fault()
                    .part()
                    .switches()
                    .forEach(s -> waitingAt(s, now).forEach(packet -> engine.drop(packet, DropCause.CUT)));
        }
    }

    private void takeDown(OutputPort port, long now) {
        Deque<Long> later = requireNonNull(failures.get(port.number));
        port.failsAt = later.isEmpty() ? Long.MAX_VALUE : later.remove();
        port.busyUntil = OutputPort.DOWN;
        if (network.isEndpoint(port.number)) {
            port.drain(now).forEach(packet -> engine.drop(packet, DropCause.UNREACHABLE));
            sources.at(port.number - network.switchPorts()).forEach(source -> source.dropQueue(now));
            engine.wake(port, now);
        }
    }

    /** Takes them out of their queues. */
    private List<Packet> waitingAt(int switchId, long now) {
        List<Packet> packets = new ArrayList<>(stranded.getOrDefault(switchId, List.of()));
        stranded.remove(switchId);
        for (int port = network.port(switchId, 0); port < network.port(switchId + 1, 0); port++) {
            if (engine.ports[port].hasBacklog()) {
                packets.addAll(engine.ports[port].drain(now));
                engine.wake(engine.ports[port], now);
            }
        }
        Optional.ofNullable(awaitingStore.remove(switchId)).ifPresent(packets::addAll);
        return packets;
    }

    /** On lane 15: it waits only for the packet that is on the link, and needs no credits. */
    @Override
    public long sendNotice(int number, long now) {
        OutputPort port = engine.ports[number];
        port.busyUntil = Math.max(now, port.busyUntil) + port.wireTime(NOTICE_BYTES);
        return port.busyUntil + port.cableDelay + fabric.hardware().switchLatency();
    }

    @Override
    public void reroute(int switchId, long now) {
        waitingAt(switchId, now).forEach(engine::forward);
    }
}
