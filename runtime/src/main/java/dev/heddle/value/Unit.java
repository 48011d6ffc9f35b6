package dev.heddle.value;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;

/** A unit and its size in base units: picoseconds, bits, bits per picosecond, metres, watts, picojoules and dollars. */
public enum Unit {
    NONE("", Dimension.SCALAR, "1"),
    PERCENT("%", Dimension.SCALAR, "0.01"),
    CYCLES("cycles", "cycle", Dimension.CYCLES, "1"),
    FLITS("flits", "flit", Dimension.FLITS, "1"),
    PACKETS("packets", "packet", Dimension.PACKETS, "1"),
    PICOSECONDS("ps", Dimension.TIME, "1"),
    NANOSECONDS("ns", Dimension.TIME, "1e3"),
    MICROSECONDS("us", Dimension.TIME, "1e6"),
    MILLISECONDS("ms", Dimension.TIME, "1e9"),
    SECONDS("s", Dimension.TIME, "1e12"),
    BYTES("B", Dimension.DATA, "8"),
    KILOBYTES("KB", Dimension.DATA, "8e3"),
    KIBIBYTES("KiB", Dimension.DATA, "8192"),
    MEGABYTES("MB", Dimension.DATA, "8e6"),
    MEBIBYTES("MiB", Dimension.DATA, "8388608"),
    GIGABYTES("GB", Dimension.DATA, "8e9"),
    GIBIBYTES("GiB", Dimension.DATA, "8589934592"),
    TERABYTES("TB", Dimension.DATA, "8e12"),
    KILOBITS_PER_SECOND("Kbps", Dimension.RATE, "1e-9"),
    MEGABITS_PER_SECOND("Mbps", Dimension.RATE, "1e-6"),
    GIGABITS_PER_SECOND("Gbps", Dimension.RATE, "1e-3"),
    TERABITS_PER_SECOND("Tbps", Dimension.RATE, "1"),
    MEGABYTES_PER_SECOND("MBps", Dimension.RATE, "8e-6"),
    GIGABYTES_PER_SECOND("GBps", Dimension.RATE, "8e-3"),
    MILLIMETRES("mm", Dimension.LENGTH, "0.001"),
    CENTIMETRES("cm", Dimension.LENGTH, "0.01"),
    METRES("m", Dimension.LENGTH, "1"),
    KILOMETRES("km", Dimension.LENGTH, "1000"),
    MILLIWATTS("mW", Dimension.POWER, "1e-3"),
    WATTS("W", Dimension.POWER, "1"),
    KILOWATTS("kW", Dimension.POWER, "1e3"),
    MEGAWATTS("MW", Dimension.POWER, "1e6"),
    FEMTOJOULES("fJ", Dimension.ENERGY, "1e-3"),
    PICOJOULES("pJ", Dimension.ENERGY, "1"),
    NANOJOULES("nJ", Dimension.ENERGY, "1e3"),
    DOLLARS("$", Dimension.MONEY, "1");

    private final String symbol;
    private final String singular;
    private final Dimension dimension;
    private final BigDecimal size;

    Unit(String symbol, Dimension dimension, String size) {
        this(symbol, symbol, dimension, size);
    }

    Unit(String symbol, String singular, Dimension dimension, String size) {
        this.symbol = symbol;
        this.singular = singular;
        this.dimension = dimension;
        this.size = new BigDecimal(size);
    }

    /** Case matters: {@code Gbps} is not {@code GBps}. */
    public static Optional<Unit> of(String symbol) {
        return Arrays.stream(values())
                .filter(unit -> unit.symbol.equals(symbol) || unit.singular.equals(symbol))
                .findFirst();
    }

    public String symbol() {
        return symbol;
    }

    public Dimension dimension() {
        return dimension;
    }

    BigDecimal size() {
        return size;
    }

    String suffix(BigDecimal amount) {
        if (dimension == Dimension.SCALAR) {
            return symbol;
        }
        return " " + (amount.compareTo(BigDecimal.ONE) == 0 ? singular : symbol);
    }
}
