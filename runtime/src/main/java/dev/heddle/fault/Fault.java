package dev.heddle.fault;

import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/**
 * One event of a schedule.
 *
 * @param share of its full rate, at which a link runs from then on
 * @param site of the statement that asks for it
 */
public record Fault(long time, Action action, FaultDomain part, double share, ProblemSite site) {
    public enum Action {
        FAIL,
        REPAIR,
        DEGRADE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** As a model would say it. */
    public String describe() {
        return action + " " + part.name()
                + (action == Action.DEGRADE
                        ? " to " + new Quantity(BigDecimal.valueOf(100 * share).round(new MathContext(4)), Unit.PERCENT)
                        : "");
    }
}
