package dev.heddle.interop.measurement;

import dev.heddle.value.Unit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The properties of {@code hosts} that a measurement can show, in nanoseconds and bytes. One that is absent costs nothing. */
public record HostCosts(Map<Property, Double> values) {
    static final HostCosts NONE = new HostCosts(Map.of());

    public enum Property {
        INJECTION_LIMIT,
        MESSAGE_OVERHEAD,
        MESSAGE_GAP,
        RENDEZVOUS_SIZE,
        LOCAL_LATENCY
    }

    double get(Property property) {
        boolean isBound = property == Property.INJECTION_LIMIT || property == Property.RENDEZVOUS_SIZE;
        return values.getOrDefault(property, isBound ? Double.POSITIVE_INFINITY : 0);
    }

    HostCosts with(Property property, double value) {
        Map<Property, Double> changed = new TreeMap<>(values);
        if (value == NONE.get(property)) {
            changed.remove(property);
        } else {
            changed.put(property, value);
        }
        return new HostCosts(changed);
    }

    /** As a model writes them. */
    public List<String> settings() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey().name().toLowerCase(Locale.ROOT) + " = "
                        + switch (entry.getKey()) {
                            case INJECTION_LIMIT ->
                                Amounts.rounded(entry.getValue() * Byte.SIZE, 4, Unit.GIGABITS_PER_SECOND);
                            case RENDEZVOUS_SIZE -> Amounts.size(Math.round(entry.getValue()));
                            default -> Amounts.time(entry.getValue(), 4);
                        })
                .toList();
    }
}
