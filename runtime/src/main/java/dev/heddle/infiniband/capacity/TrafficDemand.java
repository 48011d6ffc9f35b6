package dev.heddle.infiniband.capacity;

import dev.heddle.catalog.Settings;
import dev.heddle.infiniband.policy.PolicyClient;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.routing.analysis.RouteWalker;
import dev.heddle.routing.analysis.TrafficMatrix;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.DestinationDistribution;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One traffic as the capacity rules see it.
 *
 * @param reserved for each source, in bytes per picosecond; 0 without a reservation
 * @param site of the traffic's properties
 */
public record TrafficDemand(
        String name, Workload workload, Optional<Qos.Level> level, double reserved, ProblemSite site) {
    public static TrafficDemand of(String name, Settings settings, Workload workload, Subnet subnet, ProblemSite site) {
        Optional<Qos.Level> level = level("traffic", settings, subnet, workload::flows, site);
        if (settings.has(TrafficQos.RESERVE) && !subnet.qos().auto()) {
            throw TrafficQos.RESERVE
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "a reservation rewrites the arbitration tables, so it needs `arbitration = auto`",
                            "write that in the fabric's qos");
        }
        return new TrafficDemand(
                name, workload, level, settings.find(TrafficQos.RESERVE).orElse(0.0), site);
    }

    /** A traffic or job that names no level gets the policy's. Without a policy it is sent on level 0. */
    public static Optional<Qos.Level> level(
            String sender, Settings settings, Subnet subnet, Supplier<Stream<Workload.Flows>> flows, ProblemSite site) {
        Qos qos = subnet.qos();
        int chosen = PolicyClient.level(subnet.policy(), settings, flows, site).orElse(0);
        Optional<String> named = settings.find(TrafficQos.LEVEL);
        List<String> names = qos.levels().stream().map(Qos.Level::name).toList();
        Optional<Qos.Level> level = qos.levels().stream()
                .filter(candidate -> named.map(candidate.name()::equals).orElse(candidate.number() == chosen))
                .findFirst();
        if (level.isEmpty() && named.isPresent()) {
            throw TrafficQos.LEVEL
                    .in(site)
                    .reject(
                            Rule.UNKNOWN_NAME,
                            "there is no level `" + named.get() + "`",
                            names.isEmpty() ? "the fabric has no `qos`" : Spelling.hint(named.get(), names));
        }
        if (level.isEmpty() && !names.isEmpty()) {
            throw site.reject(
                    Rule.DISCARDED_LEVEL,
                    "this " + sender + " names no level, so it is sent on level 0, which the qos maps to no lane",
                    "add `level = " + names.get(0) + "`");
        }
        return level;
    }

    public int lane() {
        return level.map(Qos.Level::lane).orElse(0);
    }

    /** Empty for a trace, which has no steady rate. */
    Optional<SyntheticWorkload> steady() {
        return workload instanceof SyntheticWorkload synthetic ? Optional.of(synthetic) : Optional.empty();
    }

    /** Whether a steady traffic sends at some time from one until before another. */
    public boolean isActive(long from, long until) {
        return steady().filter(steady -> steady.start() < until && steady.stop() > from)
                .isPresent();
    }

    /** What leaves each port when each source sends the given rate. */
    public double[] loads(RouteWalker walks, IntToDoubleFunction rate, boolean atWorst) {
        return walks.loads(matrix(walks.network(), steady().orElseThrow(), rate), atWorst);
    }

    /** What the endpoints send to each other when each source sends the given rate. */
    public static TrafficMatrix matrix(Network network, SyntheticWorkload steady, IntToDoubleFunction rate) {
        TrafficMatrix traffic = new TrafficMatrix(network);
        DestinationDistribution destinations = steady.destinations();
        steady.sendersAlike().forEach(sources -> {
            int first = sources.get(0);
            int[] targets = destinations.targets().apply(first);
            traffic.add(
                    sources.stream().mapToInt(Integer::intValue).toArray(),
                    rate,
                    targets,
                    i -> destinations.share().of(first, targets[i]));
        });
        return traffic;
    }
}
