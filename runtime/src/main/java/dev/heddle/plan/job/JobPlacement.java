package dev.heddle.plan.job;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.JobSchema;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.RandomStreams;
import dev.heddle.value.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;

/** Chooses the hosts of an experiment's jobs. Those that name theirs come first, and the others choose among the rest. */
final class JobPlacement {
    private final Network network;
    private final List<Settings> jobs;
    private final ProblemSite experiment;
    private final long seed;
    private final BitSet taken = new BitSet();

    /** The settings are each job's properties. */
    JobPlacement(Network network, List<Settings> jobs, long seed, ProblemSite experiment) {
        this.network = network;
        this.jobs = jobs;
        this.seed = seed;
        this.experiment = experiment;
    }

    /** For each job, its hosts in the order of their ranks. */
    List<int[]> place() {
        List<Optional<int[]>> named = ProblemSite.attemptAll(jobs.size(), this::named);
        return ProblemSite.attemptAll(jobs.size(), job -> named.get(job).orElseGet(() -> chosen(job)));
    }

    /** Empty for a job that gives only a number. */
    private Optional<int[]> named(int job) {
        Optional<Value> hosts = jobs.get(job).find(JobSchema.HOSTS);
        ProblemSite site = JobSchema.site(experiment, job);
        if (hosts.filter(Quantity.class::isInstance).isPresent()) {
            return Optional.empty();
        }
        if (jobs.get(job).has(JobSchema.PLACEMENT)) {
            throw JobSchema.PLACEMENT
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "`placement` chooses hosts, so it needs their number",
                            "write, for example, `hosts = " + Math.max(1, network.hosts() / 2) + "`");
        }
        Optional<int[]> selected = hosts.map(nodes -> network.hostNames().select(nodes, JobSchema.HOSTS.in(site)));
        selected.stream().flatMapToInt(IntStream::of).forEach(taken::set);
        return selected.or(() -> Optional.of(IntStream.range(0, network.hosts()).toArray()));
    }

    private int[] chosen(int job) {
        int wanted = ((Quantity) jobs.get(job).get(JobSchema.HOSTS)).base().intValueExact();
        ProblemSite site = JobSchema.HOSTS.in(JobSchema.site(experiment, job));
        int[] free = IntStream.range(0, network.hosts())
                .filter(host -> !taken.get(host) && leaf(host) != Network.NONE)
                .toArray();
        if (wanted == 0) {
            throw site.reject(
                    Rule.EMPTY_SELECTION, "a job needs a host", "a number here counts hosts; write `[0]` for host 0");
        }
        if (wanted > free.length) {
            throw site.reject(
                    Rule.JOB_MISMATCH,
                    "the job needs %s, but %s %d"
                            .formatted(
                                    Plural.of(wanted, "host"),
                                    taken.isEmpty() ? "the fabric has" : "the other jobs leave",
                                    free.length),
                    taken.isEmpty() ? "" : "jobs share hosts only if they name them");
        }
        int[] ordered = switch (jobs.get(job).find(JobSchema.PLACEMENT).orElse(JobSchema.Placement.PACKED)) {
            case PACKED -> free;
            case SPREAD -> fromLeavesInTurn(free);
            case RANDOM -> ArraySampler.shuffle(RandomStreams.of(seed, -1, job), free);
        };
        int[] hosts = Arrays.copyOf(ordered, wanted);
        IntStream.of(hosts).forEach(taken::set);
        return hosts;
    }

    private int leaf(int host) {
        return network.switchOfEndpoint(network.firstEndpoint(host));
    }

    private int[] fromLeavesInTurn(int[] hosts) {
        int[] seenOnLeaf = new int[network.switches()];
        int[] turn = new int[network.hosts()];
        IntStream.of(hosts).forEach(host -> turn[host] = seenOnLeaf[leaf(host)]++);
        return IntStream.of(hosts)
                .boxed()
                .sorted(Comparator.comparingInt(host -> turn[host]))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
