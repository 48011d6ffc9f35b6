package dev.heddle.infiniband.policy;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Resolves the names and numbers of a {@code policy}, and applies the rules that need no fabric. */
public final class PolicyReader {
    private final Settings declared;
    private final ServedLevels levels;
    private final ProblemSite site;

    private PolicyReader(Settings declared, ServedLevels levels, ProblemSite site) {
        this.declared = declared;
        this.levels = levels;
        this.site = site;
    }

    public static Policy read(Settings declared, ServedLevels levels, ProblemSite site) {
        return new PolicyReader(declared, levels, site).read();
    }

    private Policy read() {
        ProblemSite.checkAll(List.of(
                () -> requireDistinct(PolicySchema.PARTITIONS), () -> requireDistinct(PolicySchema.APPLICATIONS)));
        Map<Integer, String> owners = new HashMap<>();
        List<Policy.Partition> partitions =
                ProblemSite.attemptAll(declared.get(PolicySchema.PARTITIONS).size(), i -> partition(i, owners));
        List<Policy.Application> applications =
                ProblemSite.attemptAll(declared.get(PolicySchema.APPLICATIONS).size(), i -> application(i, partitions));
        ProblemSite defaultSite = PolicySchema.DEFAULT_LEVEL.in(PolicySchema.SETTINGS.in(site));
        Optional<Integer> defaultLevel = declared.get(PolicySchema.SETTINGS)
                .find(PolicySchema.DEFAULT_LEVEL)
                .or(() -> applications.isEmpty() ? Optional.empty() : Optional.of(Quantity.of(0)))
                .map(level -> levels.require(level, "whatever matches no application", defaultSite));
        Policy policy = new Policy(partitions, applications, defaultLevel);
        IntStream.range(0, applications.size()).forEach(i -> checkReachable(applications, i));
        IntStream.range(0, partitions.size()).forEach(i -> checkAgreement(policy, i));
        return policy;
    }

    private void requireDistinct(Parameter<List<Settings>> list) {
        List<Settings> blocks = declared.get(list);
        Network.checkLimit(list.name(), blocks.size(), PolicySchema.MAX_BLOCKS, site);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < blocks.size(); i++) {
            String name = blocks.get(i).get(PolicySchema.NAME);
            if (!seen.add(name)) {
                throw PolicySchema.NAME
                        .in(list.in(site).at(i))
                        .reject(Rule.DUPLICATE_NAME, "two %s have the name `%s`".formatted(list.name(), name), "");
            }
        }
    }

    private Policy.Partition partition(int index, Map<Integer, String> owners) {
        Settings block = declared.get(PolicySchema.PARTITIONS).get(index);
        String name = block.get(PolicySchema.NAME);
        Settings own = block.get(PolicySchema.OF_PARTITION);
        ProblemSite place = PolicySchema.partitionSite(index, site);
        int key = key(name, own, place);
        String other = owners.putIfAbsent(key, name);
        if (other != null) {
            throw PolicySchema.KEY
                    .in(place)
                    .reject(
                            Rule.DUPLICATE_NAME,
                            "`%s` has the key of `%s`".formatted(name, other),
                            "the top bit, 0x8000, is no part of a key");
        }
        return new Policy.Partition(
                name,
                key,
                own.find(PolicySchema.FULL).orElse(List.of()),
                own.find(PolicySchema.LIMITED).orElse(List.of()),
                own.find(PolicySchema.PARTITION_LEVEL)
                        .map(level -> levels.require(level, "`" + name + "`", PolicySchema.PARTITION_LEVEL.in(place))),
                own.get(PolicySchema.IPOIB),
                own.find(PolicySchema.MTU),
                own.find(PolicySchema.RATE));
    }

    private static int key(String name, Settings partition, ProblemSite place) {
        if (!partition.has(PolicySchema.KEY) && name.equals(Policy.DEFAULT_NAME)) {
            return Policy.DEFAULT_KEY;
        }
        NumberRanges.Range key = partition
                .find(PolicySchema.KEY)
                .orElseThrow(() -> place.reject(
                        Rule.MISSING_PROPERTY,
                        "a partition needs a `key`",
                        "add the P_Key that its hosts are configured with, as in `key = \"0x10\"`"));
        if (key.first() != key.last() || (key.first() & Policy.DEFAULT_KEY) == 0) {
            throw PolicySchema.KEY
                    .in(place)
                    .reject(Rule.OUT_OF_RANGE, "a key is one number from 0x1 to 0x7fff, but this is " + key, "");
        }
        return (int) key.first() & Policy.DEFAULT_KEY;
    }

    private Policy.Application application(int index, List<Policy.Partition> partitions) {
        Settings block = declared.get(PolicySchema.APPLICATIONS).get(index);
        String name = block.get(PolicySchema.NAME);
        Settings own = block.get(PolicySchema.OF_APPLICATION);
        ProblemSite place = PolicySchema.applicationSite(index, site);
        Stream<NumberRanges.Range> ports = own.find(PolicySchema.PORT).orElse(List.of()).stream()
                .map(range -> NumberRanges.Range.of(
                        Policy.CONNECTION_MANAGER_SERVICES + range.first(),
                        Policy.CONNECTION_MANAGER_SERVICES + range.last()));
        return new Policy.Application(
                name,
                levels.require(own.get(PolicySchema.LEVEL), "`" + name + "`", PolicySchema.LEVEL.in(place)),
                NumberRanges.of(Stream.concat(ports, own.find(PolicySchema.SERVICE_ID).orElse(List.of()).stream())),
                NumberRanges.of(own.find(PolicySchema.QOS_CLASS).orElse(List.of()).stream()),
                NumberRanges.of(own.find(PolicySchema.IN_PARTITION).orElse(List.of()).stream()
                        .map(value -> keys(value, partitions, PolicySchema.IN_PARTITION.in(place)))),
                own.find(PolicySchema.FROM),
                own.find(PolicySchema.TO));
    }

    /** A policy without partitions may be meant for some that are described elsewhere, so it can give any key. */
    private static NumberRanges.Range keys(Value value, List<Policy.Partition> partitions, ProblemSite place) {
        if (value instanceof Value.Term) {
            int key = keyOf(value.toString(), partitions, place);
            return NumberRanges.Range.of(key, key);
        }
        NumberRanges.Range written = NumberRanges.Range.of(value);
        NumberRanges.Range keys =
                NumberRanges.Range.of(written.first() & Policy.DEFAULT_KEY, written.last() & Policy.DEFAULT_KEY);
        if (!partitions.isEmpty()
                && !keys.contains(Policy.DEFAULT_KEY)
                && partitions.stream().noneMatch(partition -> keys.contains(partition.key()))) {
            place.report(Rule.POLICY_CONFLICT, "no partition has the key " + keys, "nothing can match this");
        }
        return keys;
    }

    /** The default partition exists even if it is not declared. */
    static int keyOf(String name, List<Policy.Partition> partitions, ProblemSite place) {
        return partitions.stream()
                .filter(partition -> partition.name().equals(name))
                .map(Policy.Partition::key)
                .findFirst()
                .or(() -> Optional.of(Policy.DEFAULT_KEY).filter(any -> name.equals(Policy.DEFAULT_NAME)))
                .orElseThrow(() -> place.reject(
                        Rule.UNKNOWN_NAME,
                        "there is no partition `" + name + "`",
                        Spelling.hint(
                                name,
                                partitions.stream().map(Policy.Partition::name).toList())));
    }

    private void checkReachable(List<Policy.Application> applications, int index) {
        Policy.Application later = applications.get(index);
        applications.subList(0, index).stream()
                .filter(earlier -> earlier.level() != later.level()
                        && earlier.services().admitsAll(later.services())
                        && earlier.classes().admitsAll(later.classes())
                        && earlier.keys().admitsAll(later.keys())
                        && (earlier.from().isEmpty() || earlier.from().equals(later.from()))
                        && (earlier.to().isEmpty() || earlier.to().equals(later.to())))
                .findFirst()
                .ifPresent(earlier -> PolicySchema.LEVEL
                        .in(PolicySchema.applicationSite(index, site))
                        .report(
                                Rule.POLICY_CONFLICT,
                                "`%s` never gets %s, since `%s` comes first, matches all that it does, and gives %s"
                                        .formatted(
                                                later.name(),
                                                levels.describe(later.level()),
                                                earlier.name(),
                                                levels.describe(earlier.level())),
                                "put the narrower rule first"));
    }

    private void checkAgreement(Policy policy, int index) {
        Policy.Partition partition = policy.partitions().get(index);
        int chosen = policy.level(
                new Policy.Request(partition.key(), OptionalLong.empty(), OptionalLong.empty()),
                i -> !policy.applications().get(i).namesPorts());
        partition
                .level()
                .filter(own -> own != chosen)
                .ifPresent(
                        own -> PolicySchema.PARTITION_LEVEL
                                .in(PolicySchema.partitionSite(index, site))
                                .report(
                                        Rule.POLICY_CONFLICT,
                                        "`%s` states %s, but the QoS policy gives its paths %s"
                                                .formatted(
                                                        partition.name(),
                                                        levels.describe(own),
                                                        levels.describe(chosen)),
                                        "only its multicast keeps the stated level; add a rule for this partition to the policy"));
    }
}
