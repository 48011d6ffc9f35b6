package dev.heddle.plan.job;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.JobSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.Cluster;
import dev.heddle.workload.job.Job;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Work;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** The jobs of an experiment, ready to run; most experiments have none. */
public record JobPlan(Cluster cluster, List<Job> all, boolean usesFlowEngine) {
    /** The site is the experiment's. */
    public static JobPlan of(Settings experiment, Cluster cluster, ProblemSite site) {
        List<Settings> declared = JobSchema.of(experiment);
        requireDistinctNames(experiment, site);
        Settings properties = experiment.get(StudySchema.SETTINGS);
        List<int[]> hosts = new JobPlacement(
                        cluster.network(),
                        declared.stream()
                                .map(job -> job.get(JobSchema.SETTINGS))
                                .toList(),
                        properties.get(StudySchema.SEED),
                        site)
                .place();
        return new JobPlan(
                cluster,
                ProblemSite.attemptAll(
                        declared.size(), i -> job(declared.get(i), cluster, hosts.get(i), JobSchema.site(site, i))),
                usesFlowEngine(experiment));
    }

    public static boolean usesFlowEngine(Settings experiment) {
        return experiment
                .get(StudySchema.SETTINGS)
                .find(ExperimentSchema.ENGINE)
                .equals(Optional.of(ExperimentSchema.EngineKind.FLOW));
    }

    private static void requireDistinctNames(Settings experiment, ProblemSite site) {
        Map<String, String> kinds = new HashMap<>();
        experiment
                .get(ExperimentSchema.TRAFFICS)
                .forEach(traffic -> kinds.put(traffic.get(ExperimentSchema.NAME), "traffic"));
        List<Settings> declared = JobSchema.of(experiment);
        for (int i = 0; i < declared.size(); i++) {
            String name = declared.get(i).get(JobSchema.NAME);
            String kind = kinds.putIfAbsent(name, "job");
            if (kind != null) {
                throw JobSchema.JOBS
                        .in(site)
                        .at(i)
                        .reject(Rule.DUPLICATE_NAME, "there is already a %s `%s`".formatted(kind, name), "");
            }
        }
    }

    private static Job job(Settings declared, Cluster cluster, int[] hosts, ProblemSite site) {
        Settings properties = declared.get(JobSchema.SETTINGS);
        int perHost = properties
                .find(JobSchema.RANKS_PER_HOST)
                .orElseGet(() -> endpointsOfEach(hosts, cluster.network(), site));
        Network.checkLimit("ranks", (double) hosts.length * perHost, Network.MAX_NODES, site);
        Ranks ranks = new Ranks(cluster, hosts, perHost);
        List<Work> work = properties.get(JobSchema.WORK);
        return new Job(
                declared.get(JobSchema.NAME),
                ranks,
                ProblemSite.attemptAll(
                        work.size(),
                        i -> work.get(i).fit(ranks, JobSchema.WORK.in(site).at(i))),
                properties.get(JobSchema.ITERATIONS),
                properties.find(JobSchema.START).orElse(0L),
                properties.get(JobSchema.RETRY_AFTER),
                properties.find(JobSchema.PACKET_SIZE).orElse(cluster.links().largestPayload()));
    }

    private static int endpointsOfEach(int[] hosts, Network network, ProblemSite site) {
        IntUnaryOperator endpoints = host -> network.firstEndpoint(host + 1) - network.firstEndpoint(host);
        int usual = endpoints.applyAsInt(hosts[0]);
        for (int host : hosts) {
            if (endpoints.applyAsInt(host) != usual) {
                throw site.reject(
                        Rule.JOB_MISMATCH,
                        "a job has the same number of ranks on each host, but %s has %s and %s has %d"
                                .formatted(
                                        network.hostNames().name(hosts[0]),
                                        Plural.of(usual, "endpoint"),
                                        network.hostNames().name(host),
                                        endpoints.applyAsInt(host)),
                        "state `ranks_per_host`, or choose `hosts` that are alike");
            }
        }
        return usual;
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** A guess at when the last job ends, with half of its endpoints' rates. */
    public long estimatedEnd() {
        double end = all.stream()
                .mapToDouble(job -> {
                    Phase.Effort effort = job.effort(usesFlowEngine);
                    double rate = job.ranks()
                            .endpoints()
                            .mapToDouble(cluster.links()::capacity)
                            .sum();
                    return (double) job.start() + effort.ticks() + 2 * effort.size() / rate;
                })
                .max()
                .orElse(0);
        return (long) Math.max(1, Math.min(end, (double) MeasurementWindow.OPEN / 8));
    }
}
