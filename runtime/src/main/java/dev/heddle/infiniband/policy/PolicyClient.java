package dev.heddle.infiniband.policy;

import dev.heddle.catalog.Settings;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.workload.traffic.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One traffic or job as a policy sees it: whether its endpoints may talk, and which level they get. */
public final class PolicyClient {
    private final SubnetPolicy subnet;
    private final Policy policy;
    private final Optional<Policy.Application> application;
    private final List<Integer> keys;
    private final boolean namesPartition;
    private final ProblemSite site;

    /** A pair for each level that some pair gets. */
    private final SortedMap<Integer, String> witnesses = new TreeMap<>();

    private PolicyClient(SubnetPolicy subnet, Settings client, ProblemSite site) {
        this.subnet = subnet;
        this.site = site;
        policy = subnet.policy();
        application = client.find(PolicySchema.CLIENT_APPLICATION).map(this::application);
        namesPartition = client.has(PolicySchema.CLIENT_PARTITION);
        NumberRanges own = application.map(Policy.Application::keys).orElse(new NumberRanges(List.of()));
        keys = client.find(PolicySchema.CLIENT_PARTITION)
                .map(name ->
                        List.of(PolicyReader.keyOf(name, policy.partitions(), PolicySchema.CLIENT_PARTITION.in(site))))
                .orElseGet(() -> subnet.keys().stream()
                        .filter(key -> own.admits(OptionalLong.of(key)))
                        .toList());
        if (keys.isEmpty()) {
            throw PolicySchema.CLIENT_APPLICATION
                    .in(site)
                    .reject(
                            Rule.CROSS_PARTITION,
                            "this application runs in the partition " + own + ", which the policy does not declare",
                            "");
        }
    }

    /**
     * The number of the level that a client gets; empty if it states its own, or the fabric has no policy. The flows are
     * read only if there is one. Each costs its endpoints, and the square of the kinds that the policy tells apart.
     */
    public static Optional<Integer> level(
            Optional<SubnetPolicy> subnet, Settings client, Supplier<Stream<Workload.Flows>> flows, ProblemSite site) {
        if (client.has(TrafficQos.LEVEL) && client.has(PolicySchema.CLIENT_APPLICATION)) {
            throw PolicySchema.CLIENT_APPLICATION
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "an application gets its level from the policy",
                            "remove `level` or `application`");
        }
        if (subnet.isEmpty()) {
            Stream.of(PolicySchema.CLIENT_APPLICATION, PolicySchema.CLIENT_PARTITION)
                    .filter(client::has)
                    .findFirst()
                    .ifPresent(property -> {
                        throw property.in(site)
                                .reject(
                                        Rule.UNKNOWN_NAME,
                                        "there is no %s `%s`".formatted(property.name(), client.get(property)),
                                        "the fabric has no `policy`");
                    });
            return Optional.empty();
        }
        PolicyClient self = new PolicyClient(subnet.get(), client, site);
        int[] kinds = subnet.get().kindsOfEndpoints();
        flows.get().forEach(some -> self.ask(samples(some.sources(), kinds), samples(some.destinations(), kinds)));
        return client.has(TrafficQos.LEVEL) ? Optional.empty() : Optional.of(self.onlyLevel());
    }

    private Policy.Application application(String name) {
        return policy.applications().stream()
                .filter(found -> found.name().equals(name))
                .findFirst()
                .orElseThrow(() -> PolicySchema.CLIENT_APPLICATION
                        .in(site)
                        .reject(
                                Rule.UNKNOWN_NAME,
                                "there is no application `" + name + "`",
                                Spelling.hint(
                                        name,
                                        policy.applications().stream()
                                                .map(Policy.Application::name)
                                                .toList())));
    }

    /** Two of each kind, so that a pair within a kind is among them. */
    private static int[] samples(List<Integer> endpoints, int[] kinds) {
        Map<Integer, Integer> seen = new HashMap<>();
        return endpoints.stream()
                .mapToInt(Integer::intValue)
                .filter(endpoint -> seen.merge(kinds[endpoint], 1, Integer::sum) <= 2)
                .toArray();
    }

    /** What an endpoint sends to itself needs no path. */
    private void ask(int[] sources, int[] destinations) {
        for (int source : sources) {
            for (int destination : destinations) {
                if (source != destination) {
                    int key = keys.stream()
                            .filter(one -> subnet.mayTalk(one, source, destination))
                            .findFirst()
                            .orElseThrow(() -> separated(source, destination));
                    witnesses.computeIfAbsent(
                            subnet.level(request(key), source, destination),
                            level -> name(source) + " to " + name(destination));
                }
            }
        }
    }

    private Policy.Request request(int key) {
        return new Policy.Request(
                key,
                application.map(own -> own.services().first()).orElse(OptionalLong.empty()),
                application.map(own -> own.classes().first()).orElse(OptionalLong.empty()));
    }

    private String name(int endpoint) {
        return subnet.network().endpointNames().name(endpoint);
    }

    private String partitionName(int key) {
        return "`" + policy.partition(key).map(Policy.Partition::name).orElse(Policy.DEFAULT_NAME) + "`";
    }

    private RejectedException separated(int source, int destination) {
        String pair = "%s may not send to %s: ".formatted(name(source), name(destination));
        List<String> shared = keys.stream()
                .filter(key -> subnet.members(key).contains(source)
                        && subnet.members(key).contains(destination))
                .map(this::partitionName)
                .toList();
        String reason = !shared.isEmpty()
                ? "both are only limited members of " + NameList.of(shared)
                        + (keys.size() > 1 ? ", and they share no other partition" : "")
                : keys.size() > 1
                        ? "they share none of the application's partitions"
                        : "%s is no member of %s"
                                .formatted(
                                        name(subnet.members(keys.get(0)).contains(source) ? destination : source),
                                        partitionName(keys.get(0)));
        return (namesPartition ? PolicySchema.CLIENT_PARTITION.in(site) : site)
                .reject(
                        Rule.CROSS_PARTITION,
                        pair + reason,
                        "two ports must share a partition, and one must be a full member");
    }

    private int onlyLevel() {
        ServedLevels levels = subnet.levels();
        if (witnesses.size() > 1) {
            throw site.reject(
                    Rule.POLICY_CONFLICT,
                    witnesses.entrySet().stream()
                            .limit(2)
                            .map(found -> found.getValue() + " gets " + levels.describe(found.getKey()))
                            .collect(Collectors.joining(", but ")),
                    "a traffic or job has one level; split it, or name its `partition`, `application` or `level`");
        }
        int level = witnesses.isEmpty()
                ? policy.level(
                        request(keys.get(0)), i -> !policy.applications().get(i).namesPorts())
                : witnesses.firstKey();
        application
                .filter(own -> own.level() != level)
                .ifPresent(
                        own -> PolicySchema.CLIENT_APPLICATION
                                .in(site)
                                .report(
                                        Rule.POLICY_CONFLICT,
                                        "this gets %s, although `%s` has %s"
                                                .formatted(
                                                        levels.describe(level),
                                                        own.name(),
                                                        levels.describe(own.level())),
                                        "an earlier application matches it, or its hosts or its partition are not the application's"));
        return level;
    }
}
