package dev.heddle.metric.job;

import static java.util.Objects.requireNonNull;

import dev.heddle.metric.LinkUtilisation;
import dev.heddle.metric.MetricValues;
import dev.heddle.topology.Network;
import dev.heddle.workload.job.JobScheduler;
import dev.heddle.workload.job.JobTally;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Follows the jobs of a run, and finds the link that was busiest while each ran. */
public final class JobWatch {
    /** Links that are busy for the same share of the time, to this many parts, count as equally busy. */
    private static final double RESOLUTION = 1e3;

    private final JobScheduler scheduler;
    private final List<JobTally> tallies;
    private final Network network;
    private final IntToDoubleFunction busyTicks;
    private final IntFunction<IntStream> portsOfJob;

    /** By job that is running, how long each port had been sending when it started. */
    private final Map<Integer, double[]> atStart = new HashMap<>();

    /** By job that has ended. */
    private final Map<Integer, Optional<LinkUtilisation.BusyLink>> busiest = new HashMap<>();

    /** All that the jobs of a run report beside their metrics. */
    public record Findings(List<JobReport> reports, List<RankTimeline> timelines, List<String> warnings) {
        public static final Findings NONE = new Findings(List.of(), List.of(), List.of());

        public boolean isAnyUnfinished() {
            return reports.stream().anyMatch(report -> report.unfinished().isPresent());
        }
    }

    /**
     * @param busyTicks how long a port has been sending so far
     * @param portsOfJob those over which a job has sent so far
     */
    public JobWatch(
            JobScheduler scheduler, Network network, IntToDoubleFunction busyTicks, IntFunction<IntStream> portsOfJob) {
        this.scheduler = scheduler;
        this.tallies = scheduler.tallies();
        this.network = network;
        this.busyTicks = busyTicks;
        this.portsOfJob = portsOfJob;
    }

    /** Call it when a job starts, and soon after one ends. */
    public void look(long now) {
        for (int job = 0; job < tallies.size(); job++) {
            JobTally tally = tallies.get(job);
            if (now >= tally.job().start() && !busiest.containsKey(job)) {
                atStart.computeIfAbsent(
                        job,
                        first -> IntStream.range(0, network.ports())
                                .mapToDouble(busyTicks)
                                .toArray());
                if (tally.isFinished()) {
                    close(job, tally.end());
                }
            }
        }
    }

    /** Of links that are equally busy it takes the first, so a switch's port comes before a host's. */
    private void close(int job, long end) {
        double[] before = requireNonNull(atStart.remove(job));
        double length = (double) (end - tallies.get(job).job().start());
        IntToDoubleFunction share =
                port -> Math.rint(Math.min(1, (busyTicks.applyAsDouble(port) - before[port]) / length) * RESOLUTION)
                        / RESOLUTION;
        busiest.put(
                job,
                portsOfJob
                        .apply(job)
                        .filter(port -> share.applyAsDouble(port) >= 0)
                        .sorted()
                        .boxed()
                        .max(Comparator.comparingDouble(share::applyAsDouble))
                        .map(port -> new LinkUtilisation.BusyLink(
                                network.portName(port) + " -> " + network.portName(network.peer(port)),
                                share.applyAsDouble(port))));
    }

    /** Ends the run, and adds the jobs' metrics. A job that has not ended by now never will, unless the run was cut short. */
    public Findings report(long now, boolean wasCutShort, MetricValues values) {
        look(now);
        List.copyOf(atStart.keySet()).forEach(job -> close(job, now));
        tallies.forEach(tally -> JobMetrics.report(tally, values));
        return new Findings(
                IntStream.range(0, tallies.size())
                        .mapToObj(job -> report(job, wasCutShort))
                        .toList(),
                tallies.stream().map(RankTimeline::of).flatMap(List::stream).toList(),
                tallies.stream()
                        .filter(tally -> wasCutShort
                                && tally.iterations() == 0
                                && !scheduler.hasAbandoned(tallies.indexOf(tally)))
                        .map(tally -> "`%s` had not ended an iteration when the run ended, so it has no time"
                                .formatted(tally.job().name()))
                        .toList());
    }

    private JobReport report(int job, boolean wasCutShort) {
        JobTally tally = tallies.get(job);
        boolean neverEnds = !tally.isFinished() && (!wasCutShort || scheduler.hasAbandoned(job));
        return new JobReport(
                tally.job().name(),
                tally.job().ranks().count(),
                busiest.getOrDefault(job, Optional.empty()),
                JobReport.slowestRank(tally),
                neverEnds ? Optional.of(scheduler.describeWait(job)) : Optional.empty());
    }
}
