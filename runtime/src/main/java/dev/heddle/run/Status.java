package dev.heddle.run;

import java.util.Locale;

/** How a run ended. */
public enum Status {
    OK,
    /** More was offered than the fabric carries. The figures are those of the window, and grow with its length. */
    SATURATED,
    DEADLOCK;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
