package dev.heddle.run;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How a run ended, from best to worst. */
public enum RunStatus {
    OK,
    /** More was offered than the fabric carries. The figures are those of the window, and grow with its length. */
    SATURATED,
    /** A job can never finish. */
    UNFINISHED,
    DEADLOCK;

    public static Optional<RunStatus> of(String name) {
        return Stream.of(values())
                .filter(status -> status.toString().equals(name))
                .findFirst();
    }

    /** Saturation is a result, not a failure. */
    public boolean isFailure() {
        return compareTo(UNFINISHED) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
