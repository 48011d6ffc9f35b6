package dev.heddle.infiniband.link;

import dev.heddle.catalog.DataRates;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import java.util.List;

/** InfiniBand's generations, with the data rate of one physical lane after line coding. */
public enum LinkSpeed {
    SDR(2),
    DDR(4),
    QDR(8),
    FDR10(10),
    FDR(14.0625 * 64 / 66),
    EDR(25),
    HDR(50),
    NDR(100),
    XDR(200);

    static final ValueType<LinkSpeed> TYPE = ValueTypes.choice(List.of(values()), LinkSpeed::name);

    private final double gigabitsPerLane;

    LinkSpeed(double gigabitsPerLane) {
        this.gigabitsPerLane = gigabitsPerLane;
    }

    public double bytesPerPico(int width) {
        return gigabitsPerLane * width / DataRates.GIGABITS_PER_BYTE_PER_PICO;
    }
}
