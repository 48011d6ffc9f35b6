package dev.heddle.interop.common;

import dev.heddle.plan.ExportTarget;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Rule;
import java.util.Map;

/** The file by which another program loads a fabric. */
public interface FabricExport extends ExportTarget {
    String fileName();

    /** Only for a fabric that has passed {@link #check}. */
    String text(FabricPlan fabric);

    /** By name, the texts of the further files that this one refers to. */
    default Map<String, String> companions(FabricPlan fabric) {
        return Map.of();
    }

    /** Whether the model's studies are checked too, so that what the file leaves out of them can be named. */
    default boolean checksStudies() {
        return false;
    }

    @Override
    default boolean isConcernedBy(Rule warning) {
        return warning == Rule.NOT_EXPORTED;
    }
}
