package dev.heddle.infiniband.policy;

import dev.heddle.infiniband.qos.Qos;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The service levels that a subnet carries.
 *
 * @param names of those that have one, by number
 * @param reason why a level that is not among the numbers is not served
 */
public record ServedLevels(Set<Integer> numbers, Map<Integer, String> names, String reason) {
    /** Where nothing is known of the lanes. */
    public static final ServedLevels ANY = new ServedLevels(
            IntStream.rangeClosed(0, PolicySchema.MAX_LEVEL).boxed().collect(Collectors.toUnmodifiableSet()),
            Map.of(),
            "");

    public static ServedLevels of(Qos qos) {
        Map<Integer, String> names = qos.levels().stream()
                .collect(Collectors.toMap(Qos.Level::number, Qos.Level::name, (one, other) -> one, TreeMap::new));
        return names.isEmpty()
                ? new ServedLevels(Set.of(0), names, "a fabric without a `qos` has only level 0")
                : new ServedLevels(names.keySet(), names, "the fabric's qos maps it to no lane");
    }

    /** The number of a level that is given by name or number to some subject. */
    int require(Value level, String subject, ProblemSite site) {
        int number = level instanceof Quantity given
                ? given.base().intValueExact()
                : names.entrySet().stream()
                        .filter(named -> named.getValue().equals(level.toString()))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElseThrow(() -> site.reject(
                                Rule.UNKNOWN_NAME,
                                "there is no level `" + level + "`",
                                names.isEmpty()
                                        ? "the fabric has no `qos`"
                                        : Spelling.hint(level.toString(), List.copyOf(names.values()))));
        if (!numbers.contains(number)) {
            throw site.reject(
                    Rule.UNSERVED_LEVEL,
                    "%s gets level %d, but %s".formatted(subject, number, reason),
                    numbers.isEmpty()
                            ? ""
                            : "give it one of those that are served: " + NameList.of(new TreeSet<>(numbers)));
        }
        return number;
    }

    String describe(int level) {
        return names.containsKey(level) ? "the level `" + names.get(level) + "`" : "level " + level;
    }
}
