package dev.heddle.catalog;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import java.nio.file.Path;

/**
 * What a type needs to know while it checks a value.
 *
 * @param subject the property being read, for messages
 * @param clock how time is counted: {@code CYCLES}, {@code TIME}, or in a queue {@code SCALAR}
 */
public record TypeCheckContext(ProblemSite site, String subject, Dimension clock, FileSource files) {
    private static final int MAX_QUOTED = 60;

    /** Finds a file that a value names, relative to wherever that value was written. */
    @FunctionalInterface
    public interface FileSource {
        Path locate(Value.Text path);
    }

    public TypeCheckContext at(String key) {
        return new TypeCheckContext(site.at(key), key, clock, files);
    }

    public TypeCheckContext at(int index) {
        return new TypeCheckContext(site.at(index), subject, clock, files);
    }

    TypeCheckContext about(String otherSubject) {
        return new TypeCheckContext(site, otherSubject, clock, files);
    }

    /** Checks a value, or gives up quietly if its error has been reported already. */
    public Value conform(ValueType<?> type, Value value) {
        if (value instanceof Value.Invalid) {
            throw new RejectedException();
        }
        return type.conform(value, this);
    }

    public RejectedException mismatch(Rule rule, String expected, Value found, String hint) {
        String text = found instanceof Value.Block ? "a block" : found.toString();
        String quoted = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
        return site.reject(rule, "`%s` must be %s, but is %s".formatted(subject, expected, quoted), hint);
    }
}
