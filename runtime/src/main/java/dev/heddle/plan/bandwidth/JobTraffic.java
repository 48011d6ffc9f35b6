package dev.heddle.plan.bandwidth;

import dev.heddle.routing.analysis.TrafficMatrix;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.JobScheduler;
import dev.heddle.workload.job.LongFlow;
import dev.heddle.workload.job.Message;
import java.util.List;
import java.util.Optional;

/** What one iteration of a job sends between endpoints. It runs the job on a transport that takes no time. */
final class JobTraffic implements LongFlow.Transport {
    /** Following them takes a few seconds. */
    private static final double MOST_MESSAGES = 2_000_000;

    private final Cluster cluster;
    private final JobScheduler scheduler;
    private final TrafficMatrix traffic;

    private JobTraffic(Job job, long seed) {
        cluster = job.ranks().cluster();
        scheduler = new JobScheduler(List.of(job), seed, () -> true);
        traffic = new TrafficMatrix(cluster.network());
    }

    /** In sizes on the wire. Empty if there are too many messages. */
    static Optional<TrafficMatrix> of(Job job, long seed) {
        Job once = new Job(job.name(), job.ranks(), job.steps(), 1, 0, job.retryAfter(), job.packetSize());
        return Optional.of(once)
                .filter(any -> once.effort(true).messages() <= MOST_MESSAGES)
                .map(any -> new JobTraffic(once, seed).run());
    }

    private TrafficMatrix run() {
        scheduler.start(this);
        while (scheduler.nextTime() != Long.MAX_VALUE) {
            scheduler.runUntil(scheduler.nextTime());
        }
        return traffic;
    }

    @Override
    public void send(Message message, long time) {
        traffic.add(message.source(), message.destination(), cluster.wireSize(message.size()));
        scheduler.left(message, time);
        scheduler.arrived(message, time);
    }

    @Override
    public void send(int job, LongFlow flow, long time, LongFlow.Listener listener) {
        flow.hops()
                .forEach(hop -> traffic.add(
                        hop.source(), hop.destination(), (double) flow.steps() * cluster.wireSize(hop.size())));
        listener.ended(0, flow.hops().get(0), time);
    }
}
