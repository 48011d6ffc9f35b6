package dev.heddle.infiniband;

import dev.heddle.catalog.Type;
import dev.heddle.catalog.Types;
import dev.heddle.metric.Rates;
import java.util.List;

/** InfiniBand's generations, with the data rate of one physical lane after line coding. */
public enum Speed {
    SDR(2),
    DDR(4),
    QDR(8),
    FDR10(10),
    FDR(14.0625 * 64 / 66),
    EDR(25),
    HDR(50),
    NDR(100),
    XDR(200);

    static final Type<Speed> TYPE = Types.choice(List.of(values()), Speed::name);

    private final double gigabitsPerLane;

    Speed(double gigabitsPerLane) {
        this.gigabitsPerLane = gigabitsPerLane;
    }

    public double bytesPerPico(int width) {
        return gigabitsPerLane * width / Rates.GIGABITS_PER_BYTE_PER_PICO;
    }
}
