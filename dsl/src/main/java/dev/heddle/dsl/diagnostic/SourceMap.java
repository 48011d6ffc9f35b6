package dev.heddle.dsl.diagnostic;

import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Pair;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where each value and field of a configuration came from. Values are told apart by identity: two equal literals have
 * two origins.
 *
 * @param <O> what an origin is: an element of a model, or a place in an imported file
 */
public final class SourceMap<O> {
    private final IdentityHashMap<Object, O> origins = new IdentityHashMap<>();
    private final @Nullable SourceMap<O> parent;

    public SourceMap() {
        this.parent = null;
    }

    /** A map that knows all that its parent knows, and can be dropped without it. */
    public SourceMap(SourceMap<O> parent) {
        this.parent = parent;
    }

    /** Records the origin of a value or field, and returns it. */
    public <T> T mark(T valueOrField, O origin) {
        origins.put(valueOrField, origin);
        return valueOrField;
    }

    public Optional<O> origin(Object valueOrField) {
        O origin = origins.get(valueOrField);
        return origin == null && parent != null ? parent.origin(valueOrField) : Optional.ofNullable(origin);
    }

    /** The origin of the deepest part on the problem's path that has one. Defaults have none. */
    public Optional<O> locate(Problem problem, Value root) {
        Optional<O> nearest = origin(root);
        Value current = root;
        for (Iterator<String> steps = problem.path().iterator(); steps.hasNext(); ) {
            String step = steps.next();
            List<Field> named = fields(current).stream()
                    .filter(field -> field.key().equals(step))
                    .toList();
            if (!named.isEmpty() && !steps.hasNext() && isAboutKey(problem.rule())) {
                return Optional.of(origin(named.get(named.size() - 1)).orElse(nearest.orElseThrow()));
            }
            Optional<Value> child = named.isEmpty()
                    ? element(current, step)
                    : Optional.of(named.get(0).value());
            if (child.isEmpty()) {
                break;
            }
            current = child.get();
            nearest = origin(current).isPresent() ? origin(current) : nearest;
        }
        return nearest;
    }

    private static boolean isAboutKey(Rule rule) {
        return rule == Rule.UNKNOWN_PROPERTY || rule == Rule.REPEATED_PROPERTY;
    }

    private static List<Field> fields(Value value) {
        return value instanceof Block block ? block.fields() : value instanceof Term call ? call.named() : List.of();
    }

    private static Optional<Value> element(Value value, String step) {
        List<Value> elements = List.of();
        if (value instanceof Sequence list) {
            elements = list.elements();
        } else if (value instanceof Term call) {
            elements = call.positional();
        } else if (value instanceof Pair pair) {
            elements = List.of(pair.key(), pair.value());
        }
        int index = step.matches("\\d{1,9}") ? Integer.parseInt(step) : elements.size();
        return index < elements.size() ? Optional.of(elements.get(index)) : Optional.empty();
    }
}
