package dev.heddle.run;

import java.util.List;

/** The exit status of every command. */
public final class ExitStatus {
    public static final int SUCCESS = 0;
    /** Errors in the input, a failed expectation or a deadlock. */
    public static final int FINDINGS = 1;
    /** Wrong usage, a failure of input or output, or a fault in Heddle. */
    public static final int FAILURE = 2;

    private ExitStatus() {}

    public static int of(List<PointSummary> points) {
        return points.stream().anyMatch(PointSummary::failed) ? FINDINGS : SUCCESS;
    }
}
