package dev.heddle.value;

import java.util.Arrays;
import java.util.List;

/** What a quantity measures. Quantities add and compare only within one dimension. */
public enum Dimension {
    SCALAR("a plain number"),
    CYCLES("a number of cycles"),
    FLITS("a number of flits"),
    PACKETS("a number of packets"),
    TIME("a time"),
    DATA("a size in bytes"),
    RATE("a data rate"),
    LENGTH("a length"),
    POWER("a power"),
    ENERGY("an energy"),
    MONEY("a price");

    private final String noun;

    Dimension(String noun) {
        this.noun = noun;
    }

    /** The dimension as messages name it, with its article. */
    public String noun() {
        return noun;
    }

    public List<Unit> units() {
        return Arrays.stream(Unit.values())
                .filter(unit -> unit.dimension() == this)
                .toList();
    }

    /** The unit that hints propose. */
    public Unit usualUnit() {
        return switch (this) {
            case SCALAR -> Unit.NONE;
            case CYCLES -> Unit.CYCLES;
            case FLITS -> Unit.FLITS;
            case PACKETS -> Unit.PACKETS;
            case TIME -> Unit.MICROSECONDS;
            case DATA -> Unit.BYTES;
            case RATE -> Unit.GIGABITS_PER_SECOND;
            case LENGTH -> Unit.METRES;
            case POWER -> Unit.WATTS;
            case ENERGY -> Unit.PICOJOULES;
            case MONEY -> Unit.DOLLARS;
        };
    }
}
