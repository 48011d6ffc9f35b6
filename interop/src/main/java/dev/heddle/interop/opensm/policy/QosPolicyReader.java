package dev.heddle.interop.opensm.policy;

import dev.heddle.catalog.ValueTypes;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.policy.NumberRanges;
import dev.heddle.infiniband.policy.Policy;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.policy.PortSet;
import dev.heddle.interop.opensm.policy.QosPolicyParser.Entry;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the rules of a qos-policy.conf into applications. OpenSM tries the match rules first, and then those of qos-ulps. */
final class QosPolicyReader {
    private static final long SDP_SERVICES = 0x1_0000;
    private static final int RDS_PORT = 18_634;
    private static final int ISER_PORT = 3260;

    private final PolicyText file;
    private final PolicyDraft draft;
    private final QosPolicyValues values;
    private final Optional<Collection<PartitionsReader.Definition>> partitions;
    private final Map<String, Entry> levels = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Value>> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param partitions those of the subnet's partitions.conf, if that was read */
    QosPolicyReader(PolicyText file, PolicyDraft draft, Optional<Collection<PartitionsReader.Definition>> partitions) {
        this.file = file;
        this.draft = draft;
        this.partitions = partitions;
        values = new QosPolicyValues(file, partitions);
    }

    void read() {
        Entry root = QosPolicyParser.parse(file);
        root.all("qos-setup")
                .forEach(setup -> file.warn(
                        Rule.MISREAD_OPTION,
                        setup.place(),
                        "OpenSM reads this section, but programs nothing from it",
                        "set the tables with the `qos_` options of opensm.conf"));
        within(root, "port-groups")
                .forEach(group -> only(group, "name:")
                        .ifPresent(
                                name -> groups.putIfAbsent(QosPolicyValues.name(name.value()), values.ports(group))));
        within(root, "qos-levels").forEach(this::readLevel);
        file.rejectIfRefused();
        within(root, "qos-match-rules").forEach(this::readMatchRule);
        within(root, QosPolicyParser.ULPS).forEach(this::readProtocol);
        Optional<Entry> fallback = Optional.ofNullable(levels.get("default"))
                .or(() -> within(root, QosPolicyParser.ULPS)
                        .filter(rule -> rule.keyword().equals("default:"))
                        .reduce((earlier, later) -> later));
        fallback.ifPresentOrElse(
                level -> draft.properties.set(
                        PolicySchema.DEFAULT_LEVEL, values.level(level.value(), level), level.place()),
                () -> file.refuse(
                        root.entries().stream().findFirst().orElse(root).place(),
                        "this policy has no default level",
                        "add `default : 0` to `qos-ulps`, or a `qos-level` named `default`"));
        file.rejectIfRefused();
    }

    private static Stream<Entry> within(Entry root, String section) {
        return root.all(section).flatMap(found -> found.entries().stream());
    }

    private Optional<Entry> only(Entry section, String tag) {
        List<Entry> found = section.all(tag).toList();
        if (found.size() != 1) {
            file.refuse(
                    found.isEmpty() ? section.place() : found.get(1).place(),
                    "this `%s` has %s `%s`".formatted(section.keyword(), found.isEmpty() ? "no" : "a second", tag),
                    "");
        }
        return found.stream().findFirst();
    }

    private void readLevel(Entry level) {
        Optional<Entry> number = only(level, "sl:");
        number.ifPresent(sl -> values.level(sl.value(), sl));
        only(level, "name:")
                .ifPresent(name -> number.ifPresent(sl -> levels.putIfAbsent(QosPolicyValues.name(name.value()), sl)));
        for (Entry tag : level.entries()) {
            if (!List.of("name:", "use:", "sl:").contains(tag.keyword())) {
                values.checkLimit(tag);
                file.leaveOut(tag.place(), "limits on the paths of a level");
            }
        }
    }

    private PolicyDraft.Block add(String name, Entry rule) {
        if (draft.applications.size() == PolicySchema.MAX_BLOCKS) {
            throw file.tooMany(rule.place(), "rules");
        }
        return draft.addApplication(name, rule.place());
    }

    private void readMatchRule(Entry rule) {
        Optional<Entry> named = only(rule, "qos-level-name:");
        String levelName = named.map(tag -> QosPolicyValues.name(tag.value())).orElse("");
        PolicyDraft.Block application = add(
                rule.all("use:")
                        .map(Entry::value)
                        .filter(use -> use.matches(ValueTypes.IDENTIFIER))
                        .findFirst()
                        .orElse(levelName),
                rule);
        named.flatMap(tag -> lookUp(levels, levelName, "qos-level", tag))
                .ifPresent(sl -> application.set(
                        PolicySchema.LEVEL,
                        values.level(sl.value(), sl),
                        named.get().place()));
        BiConsumer<String, BiConsumer<List<Entry>, SourceLocation>> each = (tag, action) -> rule.all(tag)
                .findFirst()
                .ifPresent(first -> action.accept(rule.all(tag).toList(), first.place()));
        Function<List<Entry>, List<NumberRanges.Range>> ranges = tags -> tags.stream()
                .flatMap(tag -> values.ranges(tag.value(), tag).stream())
                .toList();
        each.accept("service-id:", (tags, place) -> setServices(application, ranges.apply(tags), place));
        each.accept(
                "qos-class:",
                (tags, place) ->
                        application.setAll(PolicySchema.QOS_CLASS, QosPolicyValues.small(ranges.apply(tags)), place));
        each.accept(
                "pkey:",
                (tags, place) -> application.setAll(PolicySchema.IN_PARTITION, values.keys(ranges.apply(tags)), place));
        each.accept("source:", (tags, place) -> application.setAll(PolicySchema.FROM, ports(tags), place));
        each.accept("destination:", (tags, place) -> application.setAll(PolicySchema.TO, ports(tags), place));
    }

    private List<Value> ports(List<Entry> tags) {
        return tags.stream()
                .flatMap(tag -> QosPolicyValues.names(tag.value())
                        .flatMap(name -> lookUp(groups, name, "port-group", tag).stream()))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private <T> Optional<T> lookUp(Map<String, T> declared, String name, String kind, Entry tag) {
        if (!declared.containsKey(name)) {
            file.refuse(
                    tag.place(), "there is no %s `%s`".formatted(kind, name), Spelling.hint(name, declared.keySet()));
        }
        return Optional.ofNullable(declared.get(name));
    }

    /** Service IDs that all belong to the connection manager are easier to read as its ports. */
    private static void setServices(
            PolicyDraft.Block application, List<NumberRanges.Range> services, SourceLocation place) {
        NumberRanges.Range ports = NumberRanges.Range.of(
                Policy.CONNECTION_MANAGER_SERVICES, Policy.CONNECTION_MANAGER_SERVICES + PolicySchema.MAX_PORT);
        if (services.stream().allMatch(range -> ports.contains(range.first()) && ports.contains(range.last()))) {
            application.setAll(
                    PolicySchema.PORT,
                    QosPolicyValues.small(shifted(services, -Policy.CONNECTION_MANAGER_SERVICES)),
                    place);
        } else {
            application.setAll(PolicySchema.SERVICE_ID, QosPolicyValues.quoted(services), place);
        }
    }

    private static List<NumberRanges.Range> shifted(List<NumberRanges.Range> ranges, long by) {
        return ranges.stream()
                .map(range -> NumberRanges.Range.of(range.first() + by, range.last() + by))
                .toList();
    }

    /** A line of qos-ulps: a protocol, perhaps a condition with its numbers, a colon and a level. */
    private void readProtocol(Entry rule) {
        String[] words = rule.keyword().replace(":", "").split(",", 2);
        int colon = rule.value().lastIndexOf(':');
        if (words.length > 1 && colon < 0) {
            file.refuse(rule.place(), "this rule has no level", "end it with a colon and a number");
            return;
        }
        Value level = values.level(
                words.length > 1 ? rule.value().substring(colon + 1).strip() : rule.value(), rule);
        if (words[0].equals("default")) {
            return;
        }
        List<NumberRanges.Range> numbers = words.length > 1
                ? values.ranges(rule.value().substring(0, colon), rule)
                : List.of(usualNumbers(words[0]));
        PolicyDraft.Block application = add(words[0].equals("any") ? words[1] : words[0], rule);
        application.set(PolicySchema.LEVEL, level, rule.place());
        String condition = words.length > 1 ? words[1] : words[0].equals("ipoib") ? "pkey" : "port-num";
        switch (condition) {
            case "service-id" -> setServices(application, numbers, rule.place());
            case "port-num" -> {
                if (numbers.stream().anyMatch(range -> Long.compareUnsigned(range.last(), PolicySchema.MAX_PORT) > 0)) {
                    file.refuse(rule.place(), "a port is at most " + PolicySchema.MAX_PORT, "");
                }
                setServices(
                        application,
                        shifted(numbers, words[0].equals("sdp") ? SDP_SERVICES : Policy.CONNECTION_MANAGER_SERVICES),
                        rule.place());
            }
            case "pkey" -> {
                application.setAll(PolicySchema.IN_PARTITION, values.keys(numbers), rule.place());
                partitions
                        .filter(any -> words[0].equals("ipoib"))
                        .ifPresent(all -> numbers.forEach(keys -> requireFullMembers(keys, all, rule)));
            }
            default ->
                Stream.of(PolicySchema.FROM, PolicySchema.TO)
                        .filter(end -> condition.contains(end.equals(PolicySchema.FROM) ? "source" : "target"))
                        .forEach(end -> application.setAll(end, QosPolicyValues.quoted(numbers), rule.place()));
        }
    }

    private static NumberRanges.Range usualNumbers(String protocol) {
        int number = protocol.equals("rds") ? RDS_PORT : protocol.equals("iser") ? ISER_PORT : Policy.DEFAULT_KEY;
        return protocol.equals("sdp")
                ? NumberRanges.Range.of(0, PolicySchema.MAX_PORT)
                : NumberRanges.Range.of(number, number);
    }

    /** The manager's port is a full member of the default partition, so that needs only one more. */
    private void requireFullMembers(
            NumberRanges.Range written, Collection<PartitionsReader.Definition> all, Entry rule) {
        Set<Integer> usable = all.stream()
                .filter(partition -> partition.members(true).contains(PortSet.ALL_HOSTS)
                        || partition.members(true).size() >= (partition.key() == Policy.DEFAULT_KEY ? 1 : 2))
                .map(PartitionsReader.Definition::key)
                .collect(Collectors.toSet());
        NumberRanges.Range keys = QosPolicyValues.withoutMembership(written);
        IntStream.rangeClosed((int) keys.first(), (int) keys.last())
                .filter(key -> !usable.contains(key))
                .findFirst()
                .ifPresent(key -> file.refuse(
                        rule.place(),
                        "an `ipoib` rule needs a partition with two full members, and 0x%x is none".formatted(key),
                        "write `any, pkey` in its place"));
    }
}
