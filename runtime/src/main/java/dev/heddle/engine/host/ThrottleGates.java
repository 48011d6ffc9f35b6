package dev.heddle.engine.host;

import dev.heddle.engine.PreparedFabric;
import dev.heddle.throttle.FabricScale;
import dev.heddle.value.Clock;
import dev.heddle.throttle.QueueingTelemetry;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.throttle.PortCounters;
import dev.heddle.throttle.SwitchLoadMonitor;
import dev.heddle.throttle.Throttle;
import dev.heddle.topology.Network;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.Delivery;
import dev.heddle.workload.traffic.SourceContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the gates of one run share. */
public final class ThrottleGates {
    private static final int BLOCK_BYTES = 64;

final SourceContext sourceContext;
final FabricScale scale;
    private final Throttle.Factory factory;
    private final Network network;
    private final IntUnaryOperator faultsHeard;
    private final IntervalCounters timeline;
    private final long seed;
    /** By host and lane. */
    private final List<List<ThrottleGate>> gates;

    private final Map<Integer, SwitchLoadMonitor> monitors = new HashMap<>();
    /** By host, up to when its being held back has been counted. */
    private final long[] countedUntil;

/** By host; none unless the throttle needs acknowledgements. */
private final List<Acknowledger> acknowledgers;

private final Optional<QueueingTelemetry> telemetry;

    /** The faults heard of are by switch. */
    public ThrottleGates(
            Throttle.Factory factory,
            PreparedFabric fabric, IntUnaryOperator faultsHeard,
            IntervalCounters timeline,
            long seed) {
        this.factory = factory;
        network = fabric.network(); sourceContext = fabric.sourceContext(); scale = fabric.scale();
        this.faultsHeard = faultsHeard;
        this.timeline = timeline;
        this.seed = seed;
        countedUntil = new long[network.hosts()];
acknowledgers = IntStream.range(0, factory.needsAcknowledgements() ? network.hosts() : 0).mapToObj(host -> new Acknowledger(this, RandomStreams.of(seed, -2, host))).toList();
// The flit engine may add a link to each switch.
telemetry = factory.needsAcknowledgements() ? Optional.of(new QueueingTelemetry(network.ports() + 2 * network.switches())) : Optional.empty();
        gates = Stream.<List<ThrottleGate>>generate(ArrayList::new)
                .limit(network.hosts())
                .toList();
    }

    /** For each lane of a host in turn; empty if it has no link. */
    public Optional<ThrottleGate> gate(int host, int lane, PortCounters portCounters) {
        if (network.switchOfHost(host) == Network.NONE) {
            return Optional.empty();
        }
        SwitchLoadMonitor monitor = monitors.computeIfAbsent(
                network.switchOfHost(host),
                s -> new SwitchLoadMonitor(
                        IntStream.range(network.port(s, 0), network.port(s + 1, 0))
                                .filter(network::joinsSwitches)
                                .toArray(),
                        portCounters));
        ThrottleGate gate =
                new ThrottleGate(this, factory.create(), host, lane, monitor, RandomStreams.of(seed, -1, host, lane));
        gates.get(host).add(lane, gate);
        return Optional.of(gate);
    }

/** Present if destinations acknowledge packets. The engine must then fill in the delays of each {@link Delivery}. */
public Optional<QueueingTelemetry> telemetry() { return telemetry; }

/** A packet's end has arrived. Returns what an acknowledgement to its source must carry; negative if none is due. */
public long answer(Delivery delivery, long time) {
  return acknowledgers.isEmpty() || delivery.source == delivery.destination ? Acknowledger.SILENT : acknowledgers.get(delivery.destination).answer(delivery, time);
}

/** An acknowledgement has reached a host. */
public void acknowledge(int host, int lane, long queueing, long time) { gates.get(host).get(lane).acknowledge(queueing, time); }

public long acknowledgementsSent() { return acknowledgers.stream().mapToLong(Acknowledger::sent).sum(); }

/** With InfiniBand, the blocks of 64 bytes. */
int flits(int size) { return sourceContext.clock() == Clock.CYCLES ? size : (size + BLOCK_BYTES - 1) / BLOCK_BYTES; }

    int faultsHeard(int host) {
        return faultsHeard.applyAsInt(network.switchOfHost(host));
    }

    void countHold(int host, long from, long until) {
        timeline.throttle(Math.max(from, countedUntil[host]), until);
        countedUntil[host] = Math.max(countedUntil[host], until);
    }
}
