package dev.heddle.engine.host;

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
    final SourceContext sourceContext;
    private final Throttle.Factory factory;
    private final Network network;
    private final IntUnaryOperator faultsHeard;
    private final IntervalCounters timeline;
    private final long seed;
    /** By host and lane. */
    private final List<List<ThrottleGate>> gates;

    private final Map<Integer, SwitchLoadMonitor> balances = new HashMap<>();
    /** By host, up to when its being held back has been counted. */
    private final long[] countedUntil;

    /** The faults heard of are by switch. */
    public ThrottleGates(
            Throttle.Factory factory,
            Network network,
            SourceContext sourceContext,
            IntUnaryOperator faultsHeard,
            IntervalCounters timeline,
            long seed) {
        this.factory = factory;
        this.network = network;
        this.sourceContext = sourceContext;
        this.faultsHeard = faultsHeard;
        this.timeline = timeline;
        this.seed = seed;
        countedUntil = new long[network.hosts()];
        gates = Stream.<List<ThrottleGate>>generate(ArrayList::new)
                .limit(network.hosts())
                .toList();
    }

    /** For each lane of a host in turn; empty if it has no link. */
    public Optional<ThrottleGate> gate(int host, int lane, PortCounters portCounters) {
        if (network.switchOfHost(host) == Network.NONE) {
            return Optional.empty();
        }
        SwitchLoadMonitor balance = balances.computeIfAbsent(
                network.switchOfHost(host),
                s -> new SwitchLoadMonitor(
                        IntStream.range(network.port(s, 0), network.port(s + 1, 0))
                                .filter(network::joinsSwitches)
                                .toArray(),
                        portCounters));
        ThrottleGate gate =
                new ThrottleGate(this, factory.create(), host, lane, balance, RandomStreams.of(seed, -1, host, lane));
        gates.get(host).add(lane, gate);
        return Optional.of(gate);
    }

    public void delivered(Delivery delivery, int lane, long time) {
        gates.get(delivery.source).get(lane).delivered(delivery, time);
    }

    int faultsHeard(int host) {
        return faultsHeard.applyAsInt(network.switchOfHost(host));
    }

    void countHold(int host, long from, long until) {
        timeline.throttle(Math.max(from, countedUntil[host]), until);
        countedUntil[host] = Math.max(countedUntil[host], until);
    }
}
