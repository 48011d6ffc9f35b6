package dev.heddle.engine.host;

import static java.util.Objects.requireNonNull;

import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.JobExecutor;
import dev.heddle.workload.job.Message;
import dev.heddle.workload.job.MessageTransport;
import dev.heddle.workload.traffic.SourceContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries the messages of jobs over an engine that moves packets. The jobs run between the engine's rounds, each time up to
 * the end of the next. That is possible because they hear of nothing sooner than a round's length after the engine knows it.
 */
public final class JobMessages implements MessageTransport {
    private final Jobs jobs;
    private final SourceContext fabric;
    private final HostLayer.Context context;

    /** By endpoint and job. */
    private final Map<List<Integer>, MessageQueue> queues = new HashMap<>();

    /** By number. The number of one that has arrived is used again; a lost one may still have packets under way. */
    private final List<MessageTransfer> transfers = new ArrayList<>();

    private final Deque<Integer> freeNumbers = new ArrayDeque<>();
    private final List<Report> losses = new ArrayList<>();

    /** The jobs of one run. */
    public record Jobs(JobExecutor executor, List<Job> all) {}

    enum Fate {
        LEFT,
        ARRIVED,
        LOST
    }

    record Report(Fate fate, MessageTransfer transfer, long time) {}

    JobMessages(Jobs jobs, SourceContext fabric, HostLayer.Context context) {
        this.jobs = jobs;
        this.fabric = fabric;
        this.context = context;
    }

    /** Opens the queues of all jobs, whose flows are numbered from the one given, and starts the jobs. */
    List<MessageQueue> open(int firstFlow, HostRegion region) {
        List<MessageQueue> opened = new ArrayList<>();
        for (int job = 0; job < jobs.all().size(); job++) {
            int packetSize = jobs.all().get(job).packetSize();
            for (int endpoint : jobs.all().get(job).ranks().endpoints().toArray()) {
                MessageQueue queue = new MessageQueue(
                        endpoint, firstFlow + job, context.seed(), packetSize, fabric.overhead(), region);
                queues.put(List.of(endpoint, job), queue);
                opened.add(queue);
            }
        }
        jobs.executor().start(this);
        return opened;
    }

    JobExecutor executor() {
        return jobs.executor();
    }

    MessageTransfer transfer(int number) {
        return transfers.get(number);
    }

    @Override
    public void send(Message message, long time) {
        if (!context.reach().joins(message.source(), message.destination())) {
            executor().lost(message, time);
            return;
        }
        int number = freeNumbers.isEmpty() ? transfers.size() : freeNumbers.pop();
        MessageTransfer transfer = new MessageTransfer(
                message, number, time, jobs.all().get(message.job()).packetSize());
        if (number == transfers.size()) {
            transfers.add(transfer);
        } else {
            transfers.set(number, transfer);
        }
        MessageQueue queue = requireNonNull(queues.get(List.of(message.source(), message.job())));
        queue.post(transfer);
        queue.region.wake(message.source(), time);
    }

    /** Tells the jobs what the regions have seen in a round. Of a message's losses, only the first counts. */
    void passOn(List<HostRegion> regions) {
        for (int i = 0; i < regions.size(); i++) {
            regions.get(i).handOverReports(this);
        }
        if (!losses.isEmpty()) {
            losses.sort(Comparator.comparingLong(Report::time));
            losses.forEach(this::passOnLoss);
            losses.clear();
        }
    }

    void receive(Report report) {
        Message message = report.transfer().message;
        switch (report.fate()) {
            case LEFT -> executor().left(message, report.time());
            case ARRIVED -> {
                executor().arrived(message, report.time());
                freeNumbers.push(report.transfer().number);
            }
            case LOST -> losses.add(report);
        }
    }

    private void passOnLoss(Report loss) {
        if (!loss.transfer().lost) {
            loss.transfer().lost = true;
            executor().lost(loss.transfer().message, loss.time());
        }
    }
}
