package dev.heddle.interop.common;

import dev.heddle.plan.ExportRules;
import dev.heddle.plan.FabricPlan;

/** The file by which another program loads a fabric. */
public interface FabricExport extends ExportRules {
    String fileName();

    /** Only for a fabric that has passed {@link #check}. */
    String text(FabricPlan fabric);

    /** Whether the model's studies are checked too, so that what the file leaves out of them can be named. */
    default boolean checksStudies() {
        return false;
    }
}
