package dev.heddle.interop.opensm.policy;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.policy.MulticastCodes;
import dev.heddle.infiniband.policy.Policy;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.policy.PortSet;
import dev.heddle.rule.NameList;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a partitions.conf as OpenSM 3.3 does. A definition is {@code Name=key, flags : members ;}, with the part before the
 * colon on one line. Flags and keywords may be cut short, and their case matters.
 */
final class PartitionsReader {
    static final String CONSEQUENCE = "OpenSM drops all partitions and lets every port talk to every other";

    private static final int MAX_LINE = 4093;
    private static final Pattern COMMENT = Pattern.compile("#[^\\n]*+");
    private static final Pattern PIECE = Pattern.compile("[^;\\n]++;?|;");
    private static final Pattern ITEM = Pattern.compile("[^,\\s](?:[^,]*[^,\\s])?");
    private static final List<String> FLAGS =
            List.of("mtu", "rate", "scope", "Q_Key", "TClass", "sl", "FlowLabel", "ipoib", "defmember", "indx0");
    private static final List<String> GROUPS = List.of("NONE", "ALL", "ALL_CAS", "ALL_SWITCHES", "ALL_ROUTERS", "SELF");
    private static final List<String> MEMBERSHIPS = List.of("full", "both", "limited");

    private final PolicyText file;
    private final PolicyDraft draft;
    private final Map<Integer, Definition> byKey = new LinkedHashMap<>();
    private String code = "";
    private int generatedKey;
    private boolean fullByDefault;

    /** Set where the manager's own port has stopped being a full member of the default partition. */
    private Optional<SourceLocation> managerDemoted = Optional.empty();

    /** All that the file says of one key. Of each member, the last word counts; true stands for full. */
    record Definition(
            String name, int key, PolicyDraft.Block block, Map<Value, Boolean> members, SourceLocation place) {
        List<Value> members(boolean full) {
            return members.entrySet().stream()
                    .filter(member -> member.getValue() == full)
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }

    /** A word, perhaps with {@code =} and a value. */
    private record Item(String word, Optional<String> value, SourceLocation place) {}

    PartitionsReader(PolicyText file, PolicyDraft draft) {
        this.file = file;
        this.draft = draft;
    }

    Collection<Definition> read() {
        code = file.without(COMMENT, any -> true);
        file.source
                .lines()
                .filter(line -> line.length() + line.column() > MAX_LINE)
                .forEach(line -> file.misread(
                        line.part(0, 1),
                        "OpenSM cuts this line after " + MAX_LINE + " characters, perhaps within a GUID",
                        "go on in the next line after a comma"));
        Definition open = null;
        for (MatchResult piece : (Iterable<MatchResult>) PIECE.matcher(code).results()::iterator) {
            boolean closes = piece.group().endsWith(";");
            SourceLocation text = file.source.place(piece.start(), piece.group().length() - (closes ? 1 : 0));
            if (open != null) {
                readMembers(open, text);
            } else if (!piece.group().isBlank()) {
                open = readDefinition(text);
            }
            open = closes ? null : open;
        }
        file.rejectIfRefused();
        finish();
        return byKey.values();
    }

    private void finish() {
        if (byKey.isEmpty()) {
            file.badlySaved(
                    file.source.place(0, 0),
                    "this file defines no partition",
                    "write `Default=0x7fff, ipoib : ALL=full;`");
        }
        managerDemoted.ifPresent(place -> file.warn(
                Rule.CROSS_PARTITION,
                place,
                "this makes the subnet manager's own port a limited member of the default partition, so hosts cannot ask it for paths",
                "add `SELF=full` after it"));
        for (Definition partition : byKey.values()) {
            for (boolean full : List.of(true, false)) {
                if (!partition.members(full).isEmpty()) {
                    partition
                            .block()
                            .setAll(
                                    full ? PolicySchema.FULL : PolicySchema.LIMITED,
                                    partition.members(full),
                                    partition.place());
                }
            }
        }
    }

    private String text(SourceLocation place) {
        return code.substring(place.offset(), place.end().offset());
    }

    private List<Item> items(SourceLocation list) {
        return ITEM.matcher(text(list))
                .results()
                .map(found -> {
                    String[] sides = found.group().split("=", 2);
                    return new Item(
                            sides[0].strip(),
                            Stream.of(sides).skip(1).map(String::strip).findFirst(),
                            list.part(found.start(), found.end()));
                })
                .toList();
    }

    /** OpenSM takes the first word that begins with what is written. */
    private static Optional<String> complete(String start, List<String> words) {
        return words.stream().filter(word -> word.startsWith(start)).findFirst();
    }

    private @Nullable Definition readDefinition(SourceLocation text) {
        int colon = text(text).indexOf(':');
        if (colon < 0) {
            file.refuse(
                    items(text).stream().map(Item::place).findFirst().orElse(text),
                    "this defines no partition",
                    "write `Name=0x10, flags : members;`, with the colon on the line of the name");
            return null;
        }
        List<Item> header = items(text.part(0, colon));
        boolean isNamed = !header.isEmpty() && !text(text).stripLeading().startsWith(",");
        Definition partition =
                define(isNamed ? header.get(0) : new Item("", Optional.empty(), text.part(colon, colon + 1)));
        fullByDefault = false;
        // A second definition of a key sets its level again, but not its broadcast group.
        partition.block().unset(PolicySchema.PARTITION_LEVEL);
        header.stream().skip(isNamed ? 1 : 0).forEach(flag -> readFlag(partition.block(), flag));
        readMembers(partition, text.part(colon + 1, text.length()));
        return partition;
    }

    private Definition define(Item head) {
        boolean isBareKey = head.value().isEmpty() && head.word().matches("\\d.*");
        String name = isBareKey ? "" : head.word();
        Optional<String> written = isBareKey ? Optional.of(head.word()) : head.value();
        OptionalLong number = written.map(PolicyText::number).orElse(OptionalLong.of(0));
        if (number.isEmpty()) {
            file.refuse(head.place(), "`" + written.orElseThrow() + "` is no key", "write a number such as `0x10`");
        } else if (number.getAsLong() >>> Short.SIZE != 0) {
            file.misread(head.place(), "a key has 16 bits, so OpenSM drops the rest of this one", "");
        }
        int stated = (int) number.orElse(0) & Policy.DEFAULT_KEY;
        int key = stated != 0
                ? stated
                : name.equals(Policy.DEFAULT_NAME)
                        ? Policy.DEFAULT_KEY
                        : byKey.values().stream()
                                .filter(other -> !name.isEmpty() && other.name().equals(name))
                                .map(Definition::key)
                                .findFirst()
                                .orElseGet(this::nextFreeKey);
        if (!byKey.containsKey(key) && byKey.size() == PolicySchema.MAX_BLOCKS) {
            throw file.tooMany(head.place(), "partitions");
        }
        return byKey.computeIfAbsent(key, any -> {
            PolicyDraft.Block block =
                    draft.addPartition(name.isEmpty() ? Integer.toHexString(key) : name, head.place());
            block.set(PolicySchema.KEY, new Value.Text("0x" + Integer.toHexString(key)), head.place());
            return new Definition(name, key, block, new LinkedHashMap<>(), head.place());
        });
    }

    private int nextFreeKey() {
        do {
            generatedKey++;
        } while (byKey.containsKey(generatedKey));
        return generatedKey;
    }

    private void readFlag(PolicyDraft.Block partition, Item flag) {
        switch (complete(flag.word(), FLAGS).orElse("")) {
            case "ipoib" -> partition.set(PolicySchema.IPOIB, new Value.Flag(true), flag.place());
            case "defmember" -> fullByDefault = isFull(flag.value().orElse("?"), flag);
            case "sl" ->
                decode(
                                flag,
                                IntStream.rangeClosed(0, PolicySchema.MAX_LEVEL)
                                        .boxed()
                                        .toList(),
                                0,
                                "a level is a number from 0 to 15")
                        .ifPresent(
                                level -> partition.set(PolicySchema.PARTITION_LEVEL, Quantity.of(level), flag.place()));
            case "mtu" ->
                decode(
                                flag,
                                MulticastCodes.MTUS,
                                MulticastCodes.FIRST_MTU,
                                "an MTU is a code from 1 to 5, where 4 means 2048 bytes and 5 means 4096")
                        .ifPresent(
                                bytes -> partition.set(PolicySchema.MTU, Quantity.of(bytes, Unit.BYTES), flag.place()));
            case "rate" ->
                decode(
                                flag,
                                MulticastCodes.RATES,
                                MulticastCodes.FIRST_RATE,
                                "a rate is a code from 2 to 24, where 3 means 10 Gbps, 7 means 40 and 16 means 100")
                        .ifPresent(rate -> partition.set(
                                PolicySchema.RATE, Quantity.of(rate, Unit.GIGABITS_PER_SECOND), flag.place()));
            case "" ->
                file.misread(
                        flag.place(),
                        "OpenSM ignores the unknown flag `" + flag.word() + "`",
                        Spelling.hint(flag.word(), FLAGS));
            default -> file.leaveOut(flag.place(), "`" + flag.word() + "`");
        }
    }

    private <T> Optional<T> decode(Item flag, List<T> meanings, int firstCode, String hint) {
        long index = flag.value()
                        .map(PolicyText::number)
                        .orElse(OptionalLong.empty())
                        .orElse(-1)
                - firstCode;
        if (index < 0 || index >= meanings.size()) {
            file.misread(flag.place(), "this is no value of `" + flag.word() + "`", hint);
            return Optional.empty();
        }
        return Optional.of(meanings.get((int) index));
    }

    /** A port that is both may talk to all that a full one may. */
    private boolean isFull(String membership, Item item) {
        Optional<String> meant = complete(membership, MEMBERSHIPS);
        if (meant.isEmpty()) {
            file.misread(
                    item.place(),
                    "OpenSM does not know this membership, and takes it as `limited`",
                    "write `full`, `limited` or `both`, in lower case");
        }
        return meant.filter(word -> !word.equals("limited")).isPresent();
    }

    private void readMembers(Definition partition, SourceLocation list) {
        for (Item member : items(list)) {
            if (member.word().equals("mgid")) {
                // The rest of the line holds the group's flags.
                file.leaveOut(member.place(), "multicast groups but a partition's broadcast group");
                return;
            }
            Optional<String> group = complete(member.word(), GROUPS);
            OptionalLong guid = PolicyText.number(member.word());
            if (group.isEmpty() && guid.orElse(0) == 0) {
                file.refuse(
                        member.place(),
                        "`" + member.word() + "` is no port",
                        text(list).contains(":")
                                ? "end the partition before it with `;`"
                                : "write a port's GUID, or one of " + NameList.of(GROUPS));
                return;
            }
            add(
                    partition,
                    group.orElse(""),
                    guid,
                    member.value().map(word -> isFull(word, member)).orElse(fullByDefault),
                    member.place());
        }
    }

    private void add(Definition partition, String group, OptionalLong guid, boolean full, SourceLocation place) {
        boolean isDefault = partition.key() == Policy.DEFAULT_KEY;
        boolean allHosts = group.equals("ALL") || group.equals("ALL_CAS");
        if (allHosts) {
            partition.members().clear();
            partition.members().put(PortSet.ALL_HOSTS, full);
        } else if (guid.isPresent()) {
            partition.members().put(new Value.Text(NodeIdentities.format(guid.getAsLong())), full);
        } else if (!group.equals("NONE") && !(isDefault && group.equals("SELF"))) {
            file.leaveOut(place, "traffic at switches, routers or the subnet manager");
        }
        // Any port that is made a full member may be the manager's.
        if (isDefault && (full || group.equals("ALL") || group.equals("SELF"))) {
            managerDemoted = full ? Optional.empty() : Optional.of(place);
        }
    }
}
