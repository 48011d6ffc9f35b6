package dev.heddle.engine.flow;

import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.fault.FaultInjector;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.job.JobExecutor;
import dev.heddle.workload.job.LongFlow;
import dev.heddle.workload.job.Message;
import dev.heddle.workload.job.Transfer;
import dev.heddle.workload.traffic.HostReachability;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs on an InfiniBand fabric without packets. A message is a flow that is sent at its {@linkplain FairRates fair
 * rate}, headers included, and arrives after the latency of an idle route. The events are the starts and ends of flows,
 * and faults. There are no buffers, so a congested link slows only the flows that cross it.
 */
public final class FlowEngine implements LongFlow.Transport {
    private final PacketFabric fabric;
    private final Network network;
    private final Cluster cluster;
    private final JobExecutor jobs;
    private final @Nullable FaultInjector faults;
    private final HostReachability reach;
    private final FlowCalendar calendar = new FlowCalendar();
    private final FairRates rates;
    private final LinkGroups groups;
    private final FlowFaultTarget faultTarget;
    private final FlowRoutes routes;
    private long flowsSent;
    private long now;

    /** The fabric's levels are those of the jobs, in their order. */
    public FlowEngine(
            PacketFabric fabric, Cluster cluster, JobExecutor jobs, Optional<FaultInjector> schedule, long seed) {
        this.fabric = fabric;
        this.cluster = cluster;
        this.jobs = jobs;
        network = fabric.network();
        faults = schedule.orElse(null);
        reach = faults != null ? faults : new ConnectedComponents(network)::joinsHosts;
        rates = new FairRates(new LaneWeights(fabric), calendar::noteNewRate);
        groups = new LinkGroups(fabric, rates);
        faultTarget = new FlowFaultTarget(fabric.hardware(), groups);
        routes = new FlowRoutes(
                fabric,
                seed,
                schedule.map(FaultInjector::presentTables).orElse(fabric.routing()),
                faultTarget::rate,
                groups);
        schedule.ifPresent(injector -> injector.start(faultTarget));
        jobs.start(this);
    }

    /** {@link Long#MAX_VALUE} if nothing more will happen. */
    public long nextTime() {
        return Math.min(Math.min(calendar.nextEnd(), jobs.nextTime()), nextChange());
    }

    private long nextChange() {
        return faults == null ? Long.MAX_VALUE : Math.min(faults.nextTime(), faultTarget.reroutingTime);
    }

    /** Does what is due at a time, which is no later than {@link #nextTime}. */
    public void runAt(long time) {
        now = time;
        endFlows();
        if (faults != null) {
            faults.runUntil(now);
            if (faultTarget.reroutingTime <= now) {
                faultTarget.reroutingTime = Long.MAX_VALUE;
                rerouteAll();
            }
        }
        jobs.runUntil(now);
        rates.settle(now);
        calendar.replan(now);
    }

    /** Ends the run at a time before which the jobs have nothing more to do. */
    public void stopAt(long time) {
        while (nextTime() < time) {
            runAt(nextTime());
        }
        now = time;
    }

    private void endFlows() {
        while (calendar.nextEnd() <= now) {
            Flow flow = calendar.first();
            remove(flow);
            flow.payload.sent(flow.endsAt, flow.endsAt + flow.latency);
        }
    }

    private void remove(Flow flow) {
        calendar.remove(flow);
        rates.stop(flow, now);
    }

    @Override
    public void send(Message message, long time) {
        start(message.job(), new FlowPayload.Single(message, cluster.wireSize(message.size()), jobs));
    }

    @Override
    public void send(int job, LongFlow flow, long time, LongFlow.Listener listener) {
        start(job, new FlowPayload.Steps(flow, cluster.wireSize(flow.pieceSize()), listener));
    }

    private void start(int job, FlowPayload payload) {
        Flow flow = new Flow(flowsSent++, job, fabric.laneOfTraffic(job), payload);
        calendar.add(flow);
        route(flow);
    }

    /** A flow whose route ends at a dead link waits at rate 0, if new tables are still to come. */
    private void route(Flow flow) {
        List<FlowRoutes.Route> ways = new ArrayList<>();
        boolean waits = false;
        for (Transfer hop : flow.payload.hops()) {
            FlowRoutes.Route way = reach.joins(hop.source(), hop.destination()) ? routes.of(flow.job, hop) : null;
            if (way == null || isHopeless(way.links.deadEnd(), hop)) {
                lose(flow, hop);
                return;
            }
            waits |= way.links.deadEnd() != Network.NONE;
            ways.add(way);
        }
        if (!waits) {
            FlowPayload.Delays delays = routes.lay(flow, ways);
            flow.routes = ways;
            flow.limit = flow.payload.limit(delays);
            flow.latency = Math.round(flow.payload.latency(delays));
            rates.start(flow, now);
        }
    }

    private boolean isHopeless(int deadEnd, Transfer hop) {
        return deadEnd != Network.NONE
                && (faults == null
                        || nextChange() == Long.MAX_VALUE
                        || faults.loss(deadEnd, hop.destination()).isPresent());
    }

    private void lose(Flow flow, Transfer hop) {
        remove(flow);
        flow.payload.lost(hop, flow.leftAt(now), now);
    }

    /** A flow that was crossing a link when that went down has lost a packet. */
    private void rerouteAll() {
        routes.forget();
        for (Flow flow : calendar.all()) {
            OptionalInt cut = IntStream.range(0, flow.routes.size())
                    .filter(hop -> flow.routes.get(hop).links.parts().keySet().stream()
                            .anyMatch(port -> faultTarget.rate(port) == 0))
                    .findFirst();
            if (cut.isPresent()) {
                lose(flow, flow.payload.hops().get(cut.getAsInt()));
            } else {
                rates.stop(flow, now);
                flow.routes = List.of();
                route(flow);
            }
        }
    }

    /** How long the link out of a port has been sending so far. */
    public double busyTicks(int port) {
        return groups.find(port).map(group -> group.busyTicks(now)).orElse(0.0);
    }

    /** The ports over whose links a job has sent. */
    public IntStream portsOf(int job) {
        return network.linkedPorts()
                .filter(port ->
                        groups.find(port).filter(group -> group.jobs.get(job)).isPresent());
    }
}
