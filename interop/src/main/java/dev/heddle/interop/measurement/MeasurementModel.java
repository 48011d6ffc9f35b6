package dev.heddle.interop.measurement;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.stream.Collectors;

/** The model of a measurement, whose hosts may have been fitted on another. */
public record MeasurementModel(Measurement measurement, HostFit fit) {
    static final int USUAL_TOLERANCE = 10;

    /** The percentage points by which an engine may differ from the closed form. */
    private static final int MARGIN = 3;

    /** The note says where the links' speed comes from. */
    public String text(String source, String speedNote) {
        return MeasurementTemplate.model(this, source, speedNote);
    }

    /** What the tool prints, in terms of the metrics of the job {@code Test}. */
    String metric() {
        return measurement.operation().isStream()
                ? "Test.algorithm_bandwidth"
                : measurement.operation() == Operation.PING_PONG ? "Test.time / 2" : "Test.time";
    }

    Quantity figure(Measurement.Sample sample) {
        return measurement.operation().isStream()
                ? Amounts.rounded(sample.figure(), 7, Unit.GIGABYTES_PER_SECOND)
                : Amounts.rounded(sample.figure() / 1000, 9, Unit.MICROSECONDS);
    }

    /** The percent by which the model's figure exceeds the measured one. */
    double miss(Measurement.Sample sample) {
        double ratio =
                new ClosedForm(measurement, fit.link(), fit.costs()).time(sample.size()) / measurement.time(sample);
        return 100 * ((measurement.operation().isStream() ? 1 / ratio : ratio) - 1);
    }

    /** In percent: the usual, or in steps of five what the model needs. */
    long tolerance(Measurement.Sample sample) {
        double miss = miss(sample);
        return Math.max(
                USUAL_TOLERANCE, 5 * (long) Math.ceil((Math.abs(miss) + MARGIN * Math.max(1, 1 + miss / 100)) / 5));
    }

    String fittedSizes() {
        return fit.fittedOn().stream()
                .map(sample -> Amounts.size(sample.size()).toString())
                .collect(Collectors.joining(", "));
    }

    String standard() {
        return "infiniband(" + fit.link().speed()
                + (fit.link().width() == 4 ? "" : ", width = " + fit.link().width())
                + (measurement.mtu() == InfiniBandStandard.MAX_MTU ? "" : ", mtu = " + Amounts.size(measurement.mtu()))
                + ")";
    }
}
