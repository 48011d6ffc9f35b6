package dev.heddle.infiniband.policy;

import static java.util.Objects.requireNonNull;

import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A policy with its ports found in a fabric. It answers as a subnet administrator does who is asked for a path. */
public final class SubnetPolicy {
    private static final List<Value> ANY_PORT = List.of(PortSet.ALL_HOSTS);

    private final Policy policy;
    private final Network network;
    private final ServedLevels levels;
    private final Map<Integer, Members> membersOfKey = new LinkedHashMap<>();
    private final List<Ends> ends;

    /** An endpoint that is named counts before {@code hosts}, and otherwise full counts before limited. */
    public record Members(PortSet full, PortSet limited) {
        boolean isFull(int endpoint) {
            return full.named().get(endpoint) || (full.all() && !limited.named().get(endpoint));
        }

        boolean contains(int endpoint) {
            return full.contains(endpoint) || limited.contains(endpoint);
        }
    }

    /** The sources and the destinations of an application. */
    public record Ends(PortSet from, PortSet to) {}

    public SubnetPolicy(
            Settings declared, ServedLevels levels, Network network, NodeIdentities identities, ProblemSite site) {
        this.network = network;
        this.levels = levels;
        policy = PolicyReader.read(declared, levels, site);
        PortSet.Resolver ports = new PortSet.Resolver(network, identities);
        PortSet everyone = ports.resolve(ANY_PORT, site);
        // Every port is in the default partition: as a full member while there are no partitions, and else as a limited
        // one.
        membersOfKey.put(
                Policy.DEFAULT_KEY,
                new Members(
                        policy.partitions().isEmpty() ? everyone : ports.resolve(List.of(), site),
                        ports.resolve(ANY_PORT, site)));
        ProblemSite.attemptAll(policy.partitions().size(), i -> {
            Policy.Partition partition = policy.partitions().get(i);
            ProblemSite place = PolicySchema.partitionSite(i, site);
            List<Value> limited = Stream.concat(
                            partition.limited().stream(),
                            partition.key() == Policy.DEFAULT_KEY ? ANY_PORT.stream() : Stream.empty())
                    .toList();
            membersOfKey.put(
                    partition.key(),
                    new Members(
                            ports.resolve(partition.full(), PolicySchema.FULL.in(place)),
                            ports.resolve(limited, PolicySchema.LIMITED.in(place))));
            return i;
        });
        ends = ProblemSite.attemptAll(policy.applications().size(), i -> {
            Policy.Application application = policy.applications().get(i);
            ProblemSite place = PolicySchema.applicationSite(i, site);
            return new Ends(
                    ports.resolve(application.from().orElse(ANY_PORT), PolicySchema.FROM.in(place)),
                    ports.resolve(application.to().orElse(ANY_PORT), PolicySchema.TO.in(place)));
        });
    }

    public Policy policy() {
        return policy;
    }

    Network network() {
        return network;
    }

    ServedLevels levels() {
        return levels;
    }

    /** The default partition's, and then the others' in the order declared. */
    public Set<Integer> keys() {
        return Collections.unmodifiableSet(membersOfKey.keySet());
    }

    public Members members(int key) {
        return requireNonNull(membersOfKey.get(key));
    }

    /** Of the application with an index. */
    public Ends ends(int application) {
        return ends.get(application);
    }

    /** Both must be members, and one of them a full one. */
    public boolean mayTalk(int key, int source, int destination) {
        Members members = membersOfKey.get(key);
        return members != null
                && members.contains(source)
                && members.contains(destination)
                && (members.isFull(source) || members.isFull(destination));
    }

    public int level(Policy.Request request, int source, int destination) {
        return policy.level(
                request,
                i -> ends.get(i).from().contains(source) && ends.get(i).to().contains(destination));
    }

    /** A number for each endpoint, which two share only if the policy treats them alike. */
    int[] kindsOfEndpoints() {
        int[] kinds = new int[network.endpoints()];
        int count = 1;
        for (PortSet set : portSets().toList()) {
            Map<Integer, Integer> split = new HashMap<>();
            int first = count;
            set.named().stream()
                    .forEach(endpoint ->
                            kinds[endpoint] = split.computeIfAbsent(kinds[endpoint], old -> first + split.size()));
            count += split.size();
        }
        return kinds;
    }

    public Stream<PortSet> portSets() {
        return Stream.concat(
                membersOfKey.values().stream().flatMap(members -> Stream.of(members.full(), members.limited())),
                ends.stream().flatMap(both -> Stream.of(both.from(), both.to())));
    }
}
