package dev.heddle.infiniband.policy;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.stream.Collectors;

/** The codes by which a subnet manager states the MTU and the rate of a path or a multicast group. */
public final class MulticastCodes {
    /** In bytes, from code 1 on. */
    public static final List<Integer> MTUS = List.of(256, 512, 1024, 2048, 4096);

    public static final int FIRST_MTU = 1;

    /** Signalling rates in Gbps, from code 2 on. */
    public static final List<Double> RATES = List.of(
            2.5, 10.0, 30.0, 5.0, 20.0, 40.0, 60.0, 80.0, 120.0, 14.0, 56.0, 112.0, 168.0, 25.0, 100.0, 200.0, 300.0,
            28.0, 50.0, 400.0, 600.0, 800.0, 1200.0);

    public static final int FIRST_RATE = 2;

    /** OpenSM's choices for a group that states none. */
    static final int DEFAULT_MTU = 2048;

    static final double DEFAULT_RATE = 10;

    private static final String RATE_CHOICE = RATES.stream()
            .sorted()
            .map(rate -> Quantity.of(rate, Unit.NONE).toString())
            .collect(Collectors.joining(", ", "one of ", " Gbps"));

    static final ValueType<Double> RATE = ValueTypes.of(
            RATE_CHOICE,
            (value, reading) -> {
                if (!RATES.contains(gigabits(reading.conform(DataRates.POSITIVE, value)))) {
                    throw reading.mismatch(Rule.OUT_OF_RANGE, RATE_CHOICE, value, "");
                }
                return value;
            },
            MulticastCodes::gigabits);

    private MulticastCodes() {}

    private static double gigabits(Value rate) {
        return ((Quantity) rate).in(Unit.GIGABITS_PER_SECOND).amount().doubleValue();
    }

    /** The rate that a link counts as, in Gbps. Up to FDR, that is more than its data rate. */
    static double nominalRate(LinkRate link) {
        return link.width()
                * switch (link.speed()) {
                    case SDR -> 2.5;
                    case DDR -> 5;
                    case QDR, FDR10 -> 10;
                    case FDR -> 14;
                    case EDR, HDR, NDR, XDR ->
                        (double) Math.round(DataRates.gigabits(link.speed().bytesPerPico(1)));
                };
    }
}
