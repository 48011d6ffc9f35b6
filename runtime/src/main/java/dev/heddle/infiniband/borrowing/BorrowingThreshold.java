package dev.heddle.infiniband.borrowing;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.List;

/**
 * When a lane borrows a shared one (Liu, Sun, Li, Feng and Gao, 2017). With a buffer of N packets and a threshold T, it
 * takes its k-th at a backlog of {@code (k - 1) * N + T}.
 *
 * @param initial T in packets, until the first period ends; 0 for a lane that never borrows
 * @param period after each, T becomes N less the largest bursts seen in it; 0 for a static threshold
 * @param hysteresis whether T is 1 from the first borrow until the backlog is gone; this is not in the paper
 */
public record BorrowingThreshold(int initial, double period, boolean hysteresis) {
    public static final BorrowingThreshold NONE = new BorrowingThreshold(0, 0, false);

    private static final ValueType<Integer> PACKETS = QuantityTypes.count(1, 1 << 20, Unit.PACKETS);
    private static final Parameter<Integer> BACKLOG =
            Parameter.required("backlog", PACKETS, "The backlog at which the lane borrows.");
    private static final Parameter<Integer> INITIAL =
            Parameter.required("initial", PACKETS, "The threshold of the first period.");
    private static final Parameter<Double> PERIOD = Parameter.required(
            "period",
            QuantityTypes.span(
                    QuantityTypes.Bounds.real(1e-9, 1e12, Unit.NONE),
                    new QuantityTypes.Bounds(Quantity.of(1, Unit.NANOSECONDS), Quantity.of(1000, Unit.SECONDS), false)),
            "How long bursts are recorded before the threshold follows them. In a `queue` it has no unit.");

    public static final CatalogFamily<BorrowingThreshold> ALL = new CatalogFamily<>(
            "threshold",
            List.of(
                    CatalogEntry.of("none", "The lane never borrows.", arguments -> NONE),
                    CatalogEntry.of(
                            "static(8 packets)",
                            "The lane borrows a shared one at a fixed backlog, and another for each further bufferful.",
                            arguments -> new BorrowingThreshold(arguments.get(BACKLOG), 0, false),
                            BACKLOG),
                    CatalogEntry.of(
                            "dynamic(initial = 8 packets, period = 20 us)",
                            "Leaves room for bursts. After each period, the threshold becomes the size of the buffer minus the largest bursts of that period, but at least 1.",
                            arguments -> new BorrowingThreshold(arguments.get(INITIAL), arguments.get(PERIOD), false),
                            INITIAL,
                            PERIOD),
                    CatalogEntry.of(
                            "hysteresis(8 packets)",
                            "The lane starts to borrow at a fixed backlog, and then has a threshold of 1 until its backlog is gone. It borrows less often than with `static`, and for longer. A `queue` needs `method = simulation` for it.",
                            arguments -> new BorrowingThreshold(arguments.get(BACKLOG), 0, true),
                            BACKLOG)));

    public boolean borrows() {
        return initial > 0;
    }

    public boolean isDynamic() {
        return period > 0;
    }

    /** The threshold of the next period. */
    public static int after(long bursts, int buffer) {
        return (int) Math.max(1, buffer - bursts);
    }

    /** The threshold that counts at a backlog, for a lane that does or does not use a shared one. All in packets. */
    public int inForce(int threshold, int backlog, boolean borrowing) {
        return hysteresis && (borrowing || backlog >= threshold) ? 1 : threshold;
    }

    /** How many lanes a backlog calls for. All three are in packets. */
    public static int reached(int backlog, int threshold, int buffer) {
        return backlog < threshold ? 0 : (backlog - threshold) / buffer + 1;
    }

    /** A threshold must be reachable, and have something to borrow. */
    public void check(int buffer, int sharedLanes, String howToShare, ProblemSite site) {
        if (initial > buffer) {
            throw site.reject(
                    Rule.THRESHOLD_ABOVE_BUFFER,
                    "a threshold of %d packets is above the lane's buffer of %d".formatted(initial, buffer),
                    "lower it, or enlarge the buffer");
        }
        if (borrows() && sharedLanes == 0) {
            throw site.reject(Rule.NO_SHARED_LANE, "this threshold has no shared lane to borrow", howToShare);
        }
    }
}
