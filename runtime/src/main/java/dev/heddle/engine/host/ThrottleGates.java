package dev.heddle.engine.host;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.throttle.CongestionControl;
import dev.heddle.throttle.DrainTimes;
import dev.heddle.throttle.FabricScale;
import dev.heddle.throttle.PortCounters;
import dev.heddle.throttle.SwitchLoadMonitor;
import dev.heddle.throttle.Throttle;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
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
import org.apache.commons.rng.UniformRandomProvider;

/** What the gates of one run share. */
public final class ThrottleGates {

    /** So acknowledgements add at most 3% to the load. */
    private static final int FLITS_PER_ACKNOWLEDGEMENT = 32;

    final SourceContext sourceContext;
    final FabricScale scale;

    /** Only of congestion control. */
    final int cctiTimer;

    private final Throttle.Factory factory;
    private final Network network;
    private final IntUnaryOperator faultsHeard;
    private final IntervalCounters timeline;
    private final long seed;
    /** By endpoint and lane. */
    private final List<List<ThrottleGate>> gates;

    private final Map<Integer, SwitchLoadMonitor> monitors = new HashMap<>();
    /** By endpoint, up to when its being held back has been counted. */
    private final long[] countedUntil;

    /** By endpoint; none unless the throttle needs acknowledgements. */
    private final List<UniformRandomProvider> samplers;

    /** By lane, so that the congestion of one limits no other. */
    private final List<DrainTimes> telemetry = new ArrayList<>();

    /** The faults heard of are by switch. */
    public ThrottleGates(
            Throttle.Factory factory,
            Network network,
            SourceContext sourceContext,
            FabricScale scale,
            IntUnaryOperator faultsHeard,
            IntervalCounters timeline,
            long seed) {
        this.factory = factory;
        this.network = network;
        this.sourceContext = sourceContext;
        this.scale = scale;
        this.faultsHeard = faultsHeard;
        this.timeline = timeline;
        this.seed = seed;
        cctiTimer = congestionControl()
                .map(control -> control.cctiTimer(sourceContext, network.endpoints()))
                .orElse(0);
        countedUntil = new long[network.endpoints()];
        samplers = IntStream.range(0, factory.needsAcknowledgements() ? network.endpoints() : 0)
                .mapToObj(endpoint -> RandomStreams.of(seed, -2, endpoint))
                .toList();

        gates = Stream.<List<ThrottleGate>>generate(ArrayList::new)
                .limit(network.endpoints())
                .toList();
    }

    /** The gates of an endpoint, by lane; none if it has no link. */
    List<ThrottleGate> open(int endpoint, int lanes, PortCounters portCounters) {
        if (network.switchOfEndpoint(endpoint) == Network.NONE) {
            return List.of();
        }
        SwitchLoadMonitor monitor = monitors.computeIfAbsent(
                network.switchOfEndpoint(endpoint),
                s -> new SwitchLoadMonitor(
                        IntStream.range(network.port(s, 0), network.port(s + 1, 0))
                                .filter(network::joinsSwitches)
                                .toArray(),
                        portCounters));
        for (int lane = 0; lane < lanes; lane++) {
            gates.get(endpoint)
                    .add(new ThrottleGate(
                            this,
                            factory.create(),
                            endpoint,
                            lane,
                            monitor,
                            RandomStreams.of(seed, -1, endpoint, lane)));
            if (lane == telemetry.size() && needsAcknowledgements()) {
                // The flit engine may add a link to each switch.
                telemetry.add(new DrainTimes(network.ports() + 2 * network.switches()));
            }
        }
        return gates.get(endpoint);
    }

    /** If so, the engine must keep the {@link #telemetry} up, and fill in {@link Delivery#slowestDrain}. */
    public boolean needsAcknowledgements() {
        return factory.needsAcknowledgements();
    }

    /** If present, the engine's switches must mark packets in place of keeping the telemetry. */
    public Optional<CongestionControl> congestionControl() {
        return factory instanceof CongestionControl control ? Optional.of(control) : Optional.empty();
    }

    /** By the engine's number for a port at either end of each link. */
    public DrainTimes telemetry(int lane) {
        return telemetry.get(lane);
    }

    /** Whether the destination acknowledges a packet that has arrived. It does for each that is marked, and for a sample of those that bring other news. */
    boolean acknowledges(Delivery delivery) {
        return delivery.source != delivery.destination
                && (delivery.marked
                        || (delivery.slowestDrain > 0
                                && samplers.get(delivery.destination).nextDouble() * FLITS_PER_ACKNOWLEDGEMENT
                                        < flits(delivery.size)));
    }

    /** With InfiniBand, the blocks of 64 bytes. */
    int flits(int size) {
        return sourceContext.clock() == Clock.CYCLES ? size : InfiniBandStandard.blocks(size);
    }

    int faultsHeard(int endpoint) {
        return faultsHeard.applyAsInt(network.switchOfEndpoint(endpoint));
    }

    void countHold(int endpoint, long from, long until) {
        timeline.throttle(Math.max(from, countedUntil[endpoint]), until);
        countedUntil[endpoint] = Math.max(countedUntil[endpoint], until);
    }

    /** Of a host that sends on the lane; see {@link DrainTimes}. */
    public long drainTime(int endpoint, int lane) {
        return gates.get(endpoint).get(lane).drainTime();
    }
}
