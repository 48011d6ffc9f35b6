package dev.heddle.infiniband.qos;

import java.util.Locale;

/** What a service level is for (Pelissier, 2000; Alfaro, Sanchez and Duato, 2004), the most demanding first. */
public enum TrafficClass {
    TIME_SENSITIVE,
    DEDICATED,
    PREFERRED,
    BEST_EFFORT,
    CHALLENGED;

    /** What a lane without a guarantee gets of the spare bandwidth, relative to the others. */
    int spareShare() {
        return switch (this) {
            case TIME_SENSITIVE, DEDICATED, PREFERRED -> 3;
            case BEST_EFFORT -> 2;
            case CHALLENGED -> 1;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
