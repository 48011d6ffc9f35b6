package dev.heddle.dsl.exchange;

import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Target;

/** The file by which another program loads a fabric. */
public interface Export extends Target {
    String fileName();

    /** Only for a fabric that has passed {@link #check}. */
    String text(FabricPlan fabric);
}
