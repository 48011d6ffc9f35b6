package dev.heddle.interop.opensm.policy;

import dev.heddle.infiniband.policy.MulticastCodes;
import dev.heddle.infiniband.policy.NumberRanges;
import dev.heddle.infiniband.policy.Policy;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.policy.PortSet;
import dev.heddle.interop.opensm.policy.QosPolicyParser.Entry;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of a qos-policy.conf's tags, as a model writes them. */
final class QosPolicyValues {
    private static final Pattern NAME_PART = Pattern.compile("\"([^\"]*+)\"|(\\S)");
    private static final Pattern LISTED = Pattern.compile("(?:\"[^\"]*+\"|[^,])++");

    private final PolicyText file;
    private final Optional<Collection<PartitionsReader.Definition>> partitions;

    QosPolicyValues(PolicyText file, Optional<Collection<PartitionsReader.Definition>> partitions) {
        this.file = file;
        this.partitions = partitions;
    }

    /** OpenSM keeps a name's spaces only within quotes. */
    static String name(String text) {
        return NAME_PART
                .matcher(text)
                .results()
                .map(part -> Objects.requireNonNullElse(part.group(1), part.group(2)))
                .collect(Collectors.joining())
                .strip();
    }

    static Stream<String> names(String text) {
        return LISTED.matcher(text).results().map(found -> name(found.group()));
    }

    Value level(String text, Entry tag) {
        return Quantity.of(bounded(text, 0, PolicySchema.MAX_LEVEL, tag));
    }

    private long bounded(String text, int least, int most, Entry tag) {
        long number = PolicyText.number(text).orElse(-1);
        if (number < least || number > most) {
            file.refuse(tag.place(), "a number from %d to %d must stand here".formatted(least, most), "");
            return least;
        }
        return number;
    }

    /** Of a tag of a level that a model leaves out. */
    void checkLimit(Entry tag) {
        switch (tag.keyword()) {
            case "mtu-limit:" -> bounded(tag.value(), MulticastCodes.FIRST_MTU, MulticastCodes.MTUS.size(), tag);
            case "rate-limit:" ->
                bounded(
                        tag.value(),
                        MulticastCodes.FIRST_RATE,
                        MulticastCodes.FIRST_RATE + MulticastCodes.RATES.size() - 1,
                        tag);
            case "packet-life:" -> bounded(tag.value(), 0, 0xFF, tag);
            default -> ranges(tag.value(), tag);
        }
    }

    List<NumberRanges.Range> ranges(String text, Entry tag) {
        List<NumberRanges.Range> ranges = new ArrayList<>();
        for (String item : text.split(",", -1)) {
            List<OptionalLong> ends = Stream.of(item.split("-", 2))
                    .map(end -> PolicyText.number(end.strip()))
                    .toList();
            if (ends.contains(OptionalLong.empty())) {
                file.refuse(tag.place(), "this is no list of numbers and ranges", "write it like `1, 0x10-0x1f`");
                return List.of();
            }
            ranges.add(NumberRanges.Range.of(
                    ends.get(0).getAsLong(), ends.get(ends.size() - 1).getAsLong()));
        }
        return ranges;
    }

    static List<Value> quoted(List<NumberRanges.Range> ranges) {
        return ranges.stream()
                .<Value>map(range -> new Value.Text(range.toString()))
                .toList();
    }

    /** Single numbers in decimal. */
    static List<Value> small(List<NumberRanges.Range> ranges) {
        return ranges.stream()
                .<Value>map(range -> range.first() == range.last() && range.first() >= 0
                        ? Quantity.of(range.first())
                        : new Value.Text(range.toString()))
                .toList();
    }

    static NumberRanges.Range withoutMembership(NumberRanges.Range keys) {
        return NumberRanges.Range.of(keys.first() & Policy.DEFAULT_KEY, keys.last() & Policy.DEFAULT_KEY);
    }

    /** By their names, where the partitions are known. */
    List<Value> keys(List<NumberRanges.Range> written) {
        return written.stream()
                .map(QosPolicyValues::withoutMembership)
                .map(keys -> partitions.stream()
                        .flatMap(Collection::stream)
                        .filter(partition -> partition.key() == keys.first() && partition.key() == keys.last())
                        .findFirst()
                        .<Value>map(partition -> Value.Term.of(partition.block().name))
                        .orElse(new Value.Text(keys.toString())))
                .toList();
    }

    /** Of a port-group. */
    List<Value> ports(Entry group) {
        return group.entries().stream()
                .flatMap(tag -> switch (tag.keyword()) {
                    case "port-guid:" -> quoted(ranges(tag.value(), tag)).stream();
                    case "port-name:" -> names(tag.value()).map(name -> portName(name, tag));
                    case "node-type:" -> names(tag.value()).flatMap(type -> ofType(type, tag));
                    case "partition:" ->
                        membersOf(partition -> names(tag.value()).anyMatch(partition.name()::equals), tag);
                    case "pkey:" -> {
                        NumberRanges keys = NumberRanges.of(
                                ranges(tag.value(), tag).stream().map(QosPolicyValues::withoutMembership));
                        yield keys.contains(Policy.DEFAULT_KEY)
                                ? Stream.of(PortSet.ALL_HOSTS)
                                : membersOf(partition -> keys.contains(partition.key()), tag);
                    }
                    default -> Stream.<Value>empty();
                })
                .distinct()
                .toList();
    }

    private Value portName(String name, Entry tag) {
        if (!name.matches(".+/[Pp][1-9]\\d{0,2}")) {
            file.refuse(
                    tag.place(),
                    "`" + name + "` is no port's name",
                    "write a node's description and its port, as in `\"n01 HCA-1/P1\"`");
        }
        return new Value.Text(name);
    }

    private Stream<Value> ofType(String type, Entry tag) {
        if (type.matches("(?i)ca|all")) {
            return Stream.of(PortSet.ALL_HOSTS);
        }
        if (type.matches("(?i)switch|router|self")) {
            file.leaveOut(tag.place(), "traffic at switches, routers or the subnet manager");
        } else {
            file.refuse(tag.place(), "`" + type + "` is no type of node", "write CA, SWITCH, ROUTER, SELF or ALL");
        }
        return Stream.empty();
    }

    private Stream<Value> membersOf(Predicate<PartitionsReader.Definition> isMeant, Entry tag) {
        if (partitions.isEmpty()) {
            file.lack(
                    tag.place(),
                    "only the partitions' file tells which ports these are",
                    "name it too: beside this one for `check`, and as `partitions=FILE` for `import`");
        }
        return partitions.stream()
                .flatMap(Collection::stream)
                .filter(isMeant)
                .flatMap(partition -> partition.key() == Policy.DEFAULT_KEY
                        ? Stream.of(PortSet.ALL_HOSTS)
                        : partition.members().keySet().stream());
    }
}
