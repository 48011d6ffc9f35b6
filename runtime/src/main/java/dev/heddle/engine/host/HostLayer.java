package dev.heddle.engine.host;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.host.loop.ClosedLoops;
import dev.heddle.metric.BatchMeans;
import dev.heddle.metric.TrafficCounters;
import dev.heddle.throttle.PortCounters;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.Delivery;
import dev.heddle.workload.traffic.HostReachability;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hosts of one run, for any engine that moves packets: their sources, messages, throttles, acknowledgements and counters.
 * An engine {@linkplain #attach attaches} once, takes packets from the {@link Endpoint}s, and tells a {@link HostRegion} what
 * becomes of each.
 */
public final class HostLayer {
    /** Hears of each packet that is counted as delivered, on the thread that counts it. */
    Consumer<Delivery> observer = packet -> {};

    /** Null if no packet waits for another. */
    final @Nullable ClosedLoops loops;

    private final Context context;
    private final Optional<ThrottleGates> throttles;
    private final @Nullable JobMessages messages;
    private final List<SourceQueue> trafficSources = new ArrayList<>();
    private final List<PacketSource> sources = new ArrayList<>();
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final List<HostRegion> regions = new ArrayList<>();

    /** By thread and flow. {@link #close} adds those of the other threads to those of the first. */
    private final List<TrafficCounters[]> counters = new ArrayList<>();

    private final int leastPacket;
    private Timing timing = new Timing(0, 0);
    private boolean keepsOrder;

    /** By endpoint, if the order is measured. */
    private ArrivalOrder[] arrivalOrders = {};

    /**
     * What all sources of a run share.
     *
     * @param horizon no source is asked for a packet past it
     * @param trafficCounters one for each traffic, and then one for each job
     */
    public record Context(
            int endpoints,
            long seed,
            long horizon,
            MeasurementWindow window,
            HostReachability reach,
            List<TrafficCounters> trafficCounters) {}

    /**
     * What the hosts send.
     *
     * @param refused the traffics, by index, that have counters but no sources
     */
    public record Work(
            List<Workload> traffics, Set<Integer> refused, Optional<JobMessages.Jobs> jobs, SourceContext fabric) {}

    /** What an engine knows of the order in which the packets of one source reach one destination. */
    public enum Ordering {
        KEPT,
        MEASURED,
        UNKNOWN
    }

    /** The ticks after a message's arrival, and after its loss, at which its job can act on it. */
    public record Timing(long arrivalDelay, long lossDelay) {}

    /** How an engine divides the endpoints among its regions, and what their throttles see of it. */
    public record Division(
            int regions, int threads, IntUnaryOperator regionOfEndpoint, int lanes, PortCounters portCounters) {}

    public HostLayer(Work work, Optional<ThrottleGates> throttles, Context context) {
        this.context = context;
        this.throttles = throttles;
        counters.add(context.trafficCounters().toArray(TrafficCounters[]::new));
        loops = work.traffics().stream().anyMatch(Workload::isClosedLoop)
                ? new ClosedLoops(work.traffics(), new LoopListener())
                : null;
        HostRegion undivided = new HostRegion(this, counters.get(0));
        for (int traffic = 0; traffic < work.traffics().size(); traffic++) {
            Workload workload = work.traffics().get(traffic);
            for (int endpoint : work.refused().contains(traffic)
                    ? new int[0]
                    : workload.senders().toArray()) {
                trafficSources.add(SourceQueue.open(endpoint, traffic, workload, context, undivided));
            }
        }
        sources.addAll(trafficSources);
        leastPacket = IntStream.concat(
                        work.traffics().stream().flatMapToInt(Workload::sizes),
                        work.jobs().stream()
                                .mapToInt(any -> Math.max(1, work.fabric().overhead())))
                .min()
                .orElse(1);
        messages = work.jobs()
                .map(jobs -> new JobMessages(jobs, work.fabric(), context))
                .orElse(null);
        if (messages != null) {
            sources.addAll(messages.open(work.traffics().size(), undivided));
        }
    }

    /** Returns the hosts of each of the engine's regions. */
    public List<HostRegion> attach(Division division, Timing ofEngine, Ordering ordering) {
        timing = ofEngine;
        keepsOrder = ordering == Ordering.KEPT;
        arrivalOrders = Stream.generate(ArrivalOrder::new)
                .limit(ordering == Ordering.MEASURED ? context.endpoints() : 0)
                .toArray(ArrivalOrder[]::new);
        while (counters.size() < division.threads()) {
            counters.add(TrafficCounters.emptyLike(context.trafficCounters()).toArray(TrafficCounters[]::new));
        }
        while (regions.size() < division.regions()) {
            regions.add(new HostRegion(this, counters.get(0)));
        }
        Map<Integer, List<PacketSource>> byEndpoint =
                sources.stream().collect(Collectors.groupingBy(PacketSource::endpoint));
        for (int number = 0; number < context.endpoints(); number++) {
            Endpoint endpoint = new Endpoint(
                    number,
                    byEndpoint.getOrDefault(number, List.of()),
                    throttles.isEmpty()
                            ? List.of()
                            : throttles.get().open(number, division.lanes(), division.portCounters()),
                    needsAcknowledgements() ? new AcknowledgementQueue() : null);
            endpoints.add(endpoint);
            regions.get(division.regionOfEndpoint().applyAsInt(number)).add(endpoint);
        }
        return List.copyOf(regions);
    }

    public void observe(Consumer<Delivery> deliveries) {
        observer = deliveries;
    }

    public Endpoint endpoint(int number) {
        return endpoints.get(number);
    }

    public List<TrafficCounters> trafficCounters() {
        return context.trafficCounters();
    }

    TrafficCounters[] countersOf(int thread) {
        return counters.get(thread);
    }

    Timing timing() {
        return timing;
    }

    void countOrder(Delivery packet, TrafficCounters ofFlow) {
        if (keepsOrder) {
            ofFlow.ordered(packet.arrived, false);
        } else if (arrivalOrders.length > 0) {
            arrivalOrders[packet.destination].count(packet, ofFlow);
        }
    }

    MessageTransfer transfer(int message) {
        return requireNonNull(messages).transfer(message);
    }

    /** No source sends a smaller one, in flits or bytes on the wire. */
    public int leastPacket() {
        return leastPacket;
    }

    public boolean isThrottled() {
        return throttles.isPresent();
    }

    /** Present if destinations acknowledge packets; the engine must then keep its telemetry up. */
    public Optional<ThrottleGates> acknowledgingGates() {
        return throttles.filter(ThrottleGates::needsAcknowledgements);
    }

    boolean needsAcknowledgements() {
        return throttles.isPresent() && throttles.get().needsAcknowledgements();
    }

    boolean acknowledges(Delivery packet) {
        return throttles.orElseThrow().acknowledges(packet);
    }

    public long acknowledgementsSent() {
        return endpoints.stream()
                .map(Endpoint::acknowledgements)
                .filter(Objects::nonNull)
                .mapToLong(AcknowledgementQueue::sent)
                .sum();
    }

    /** The engine is about to simulate all before the given time. */
    public void advanceTo(long time) {
        regions.forEach(region -> region.advanceTo(time));
    }

    public void linkDown(int endpoint, long now) {
        endpoints.get(endpoint).dropAll(now);
    }

    /** If so, no round of the engine may be longer than it knows arrivals in advance, with their {@link Timing}. */
    public boolean reactsToArrivals() {
        return messages != null || loops != null;
    }

    /** Call it after each round. It tells jobs and closed loops what the round has brought, and returns when they next act. */
    public long nextReaction() {
        long next = Long.MAX_VALUE;
        if (loops != null) {
            for (int i = 0; i < regions.size(); i++) {
                regions.get(i).handOverEnds(loops);
            }
            next = loops.nextTime();
        }
        if (messages != null) {
            messages.passOn(regions);
            next = Math.min(next, messages.executor().nextTime());
        }
        return next;
    }

    /** Call it before each round, with the end of that. */
    public void reactBefore(long time) {
        if (loops != null) {
            loops.runBefore(time);
        }
        if (messages != null) {
            messages.executor().runUntil(time - 1);
        }
    }

    private final class LoopListener implements ClosedLoops.Listener {
        @Override
        public void wake(int endpoint, long time) {
            endpoints.get(endpoint).sources().get(0).region.wake(endpoint, time);
        }

        @Override
        public void answered(int replies, long requestCreated, long time) {
            context.trafficCounters().get(replies).answered(requestCreated, time - timing.arrivalDelay());
        }
    }

    /** Over all flows, since time 0. */
    public BatchMeans.Totals deliveries() {
        return counters.stream()
                .flatMap(Stream::of)
                .map(TrafficCounters::deliveries)
                .reduce(BatchMeans.Totals::plus)
                .orElseThrow();
    }

    /** Whether some traffic's source has fallen ever further behind from one time to another, which is the present. */
    public boolean isOverrun(long since, long now) {
        return trafficSources.stream().anyMatch(source -> source.isOverrun(since, now));
    }

    /** Whether every packet created in the window has arrived or been dropped. */
    public boolean isSettled() {
        return counters.stream()
                                .flatMap(Stream::of)
                                .mapToLong(TrafficCounters::outstanding)
                                .sum()
                        == 0
                && (loops == null || nextReaction() >= context.window().end())
                && trafficSources.stream()
                        .allMatch(source -> source.hasCounted(context.window().end()));
    }

    /** Ends the run. The threads' counters are added first, since a host that is left out of the totals must stay out. */
    public void close(long end) {
        while (counters.size() > 1) {
            TrafficCounters.addUp(context.trafficCounters(), List.of(counters.remove(1)));
        }
        regions.forEach(HostRegion::close);
        trafficSources.forEach(source -> source.close(end, context.window()));
    }
}
