package dev.heddle.throttle;

import dev.heddle.metric.Journey;
import dev.heddle.metric.Timeline;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Medium;
import dev.heddle.traffic.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the gates of one run share. */
public final class Throttling {
    final Medium medium;
    private final Throttle.Factory factory;
    private final Network network;
    private final IntUnaryOperator faultsHeard;
    private final Timeline timeline;
    private final long seed;
    /** By host and lane. */
    private final List<List<Gate>> gates;

    private final Map<Integer, PortBalance> balances = new HashMap<>();
    /** By host, up to when its being held back has been counted. */
    private final long[] countedUntil;

    /** The faults heard of are by switch. */
    public Throttling(
            Throttle.Factory factory,
            Network network,
            Medium medium,
            IntUnaryOperator faultsHeard,
            Timeline timeline,
            long seed) {
        this.factory = factory;
        this.network = network;
        this.medium = medium;
        this.faultsHeard = faultsHeard;
        this.timeline = timeline;
        this.seed = seed;
        countedUntil = new long[network.hosts()];
        gates = Stream.<List<Gate>>generate(ArrayList::new)
                .limit(network.hosts())
                .toList();
    }

    /** For each lane of a host in turn; empty if it has no link. */
    public Optional<Gate> gate(int host, int lane, Sensors sensors) {
        if (network.switchOfHost(host) == Network.NONE) {
            return Optional.empty();
        }
        PortBalance balance = balances.computeIfAbsent(
                network.switchOfHost(host),
                s -> new PortBalance(
                        IntStream.range(network.port(s, 0), network.port(s + 1, 0))
                                .filter(network::joinsSwitches)
                                .toArray(),
                        sensors));
        Gate gate = new Gate(this, factory.create(), host, lane, balance, Streams.of(seed, -1, host, lane));
        gates.get(host).add(lane, gate);
        return Optional.of(gate);
    }

    public void delivered(Journey journey, int lane, long time) {
        gates.get(journey.source).get(lane).delivered(journey, time);
    }

    int faultsHeard(int host) {
        return faultsHeard.applyAsInt(network.switchOfHost(host));
    }

    void countHold(int host, long from, long until) {
        timeline.throttle(Math.max(from, countedUntil[host]), until);
        countedUntil[host] = Math.max(countedUntil[host], until);
    }
}
