package dev.heddle.plan.job;

import dev.heddle.configuration.JobSchema;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The warnings about an experiment's jobs. A run does not depend on them. */
public final class JobRules {
    // Roughly what one processor core simulates in a second.
    private static final double PACKETS_PER_SECOND = 1e6;
    private static final double FLITS_PER_SECOND = 2e6;
    private static final double MESSAGES_PER_SECOND = 5e5;

    private static final double SECONDS_PER_HOUR = 3600;
    private static final double MANY_HOURS = 2;

    private final JobPlan jobs;
    private final ProblemSite experiment;

    public JobRules(JobPlan jobs, ProblemSite experiment) {
        this.jobs = jobs;
        this.experiment = experiment;
    }

    public void check(MeasurementWindow window, Collection<Workload> traffics) {
        checkSharedHosts();
        if (window.isOpen()) {
            checkRunTime(traffics);
        }
        for (int i = 0; i < jobs.all().size(); i++) {
            if (jobs.all().get(i).start() >= window.end()) {
                JobSchema.START
                        .in(JobSchema.site(experiment, i))
                        .report(
                                Rule.OUTSIDE_WINDOW,
                                "this job starts only when the measurement is over, at "
                                        + jobs.cluster().clock().formatExactly(window.end()),
                                "lengthen `measure`, or leave it out");
            }
        }
    }

    private void checkSharedHosts() {
        Map<Integer, String> owners = new HashMap<>();
        for (int i = 0; i < jobs.all().size(); i++) {
            Job job = jobs.all().get(i);
            List<Integer> hosts = IntStream.range(0, job.ranks().count())
                    .map(job.ranks()::host)
                    .distinct()
                    .boxed()
                    .toList();
            List<Integer> shared = hosts.stream().filter(owners::containsKey).toList();
            if (!shared.isEmpty()) {
                JobSchema.HOSTS
                        .in(JobSchema.site(experiment, i))
                        .report(
                                Rule.SHARED_HOST,
                                "`%s` shares %s with `%s`%s"
                                        .formatted(
                                                job.name(),
                                                jobs.cluster()
                                                        .network()
                                                        .hostNames()
                                                        .name(shared.get(0)),
                                                owners.get(shared.get(0)),
                                                shared.size() == 1
                                                        ? ""
                                                        : ", and %s in all"
                                                                .formatted(Plural.of(shared.size(), "host"))),
                                "they share its endpoints, but each has processors and local paths of its own; give each job its own `hosts`");
            }
            hosts.forEach(host -> owners.putIfAbsent(host, job.name()));
        }
    }

    /** A traffic counts as if it kept its links half busy for as long as the jobs take. */
    private void checkRunTime(Collection<Workload> traffics) {
        if (jobs.isEmpty()) {
            return;
        }
        SourceContext links = jobs.cluster().links();
        boolean isInfiniBand = links.clock() == Clock.PICOSECONDS;
        Phase.Effort effort = jobs.all().stream()
                .map(job -> job.effort(jobs.usesFlowEngine()))
                .reduce(Phase.Effort.NONE, Phase.Effort::plus);
        double besides = traffics.stream()
                        .filter(SyntheticWorkload.class::isInstance)
                        .flatMapToInt(Workload::senders)
                        .mapToDouble(links::capacity)
                        .sum()
                * (double) jobs.estimatedEnd()
                / 2;
        double sizePerSecond = isInfiniBand ? PACKETS_PER_SECOND * links.largestPayload() : FLITS_PER_SECOND;
        double hours = (effort.messages() / MESSAGES_PER_SECOND
                        + (jobs.usesFlowEngine() ? 0 : (effort.size() + besides) / sizePerSecond))
                / SECONDS_PER_HOUR;
        if (hours >= MANY_HOURS) {
            experiment.report(
                    Rule.LONG_RUN,
                    String.format(
                            Locale.ROOT,
                            "each run would take about %,d hours of processor time",
                            BigDecimal.valueOf(hours).round(new MathContext(1)).longValue()),
                    isInfiniBand && !jobs.usesFlowEngine()
                            ? "`engine = flow` needs no packets" + (traffics.isEmpty() ? "" : ", but takes no traffic")
                            : "use fewer iterations or ranks, or smaller sizes");
        }
    }
}
