package dev.heddle.workload.job;

import dev.heddle.topology.HostProperties;
import dev.heddle.value.MeasurementWindow;
import java.util.function.LongConsumer;

/**
 * What stands between a rank's send and the fabric: the gap after the rank's previous message, and for a large message
 * the rendezvous with its receiver. The request and the reply are empty messages, which wait for no gap.
 */
final class FabricSends {

    private final JobRun run;
    private final HostProperties hosts;
    private final JobScheduler scheduler;
    private final JobEvents events;

    /** By rank, when its next message may start. */
    private final long[] nextStart;

    FabricSends(JobRun run, JobScheduler scheduler, JobEvents events) {
        this.run = run;
        this.scheduler = scheduler;
        this.events = events;
        hosts = run.job.ranks().cluster().hosts();
        nextStart = new long[run.job.ranks().count()];
    }

    void send(Dispatch dispatch, long now) {
        int rank = dispatch.transfer.from();
        long start = Math.max(now, nextStart[rank]);
        nextStart[rank] = Math.min(start + hosts.messageGap(), MeasurementWindow.OPEN);
        if (start == now) {
            start(dispatch, now);
        } else {
            events.add(start, later -> start(dispatch, later));
        }
    }

    private void start(Dispatch dispatch, long now) {
        Transfer data = dispatch.transfer;
        if (hosts.needsRendezvous(data.size())) {
            Transfer request = new Transfer(data.from(), data.to(), data.source(), data.destination(), 0);
            Transfer reply = new Transfer(data.to(), data.from(), data.destination(), data.source(), 0);
            signal(request, now, asked -> signal(reply, asked, answered -> scheduler.send(dispatch, answered)));
        } else {
            scheduler.send(dispatch, now);
        }
    }

    private void signal(Transfer empty, long now, LongConsumer onArrival) {
        scheduler.send(new Dispatch(run, empty, left -> {}, onArrival), now);
    }
}
