package dev.heddle.plan;

import dev.heddle.configuration.Configuration;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;

/** A program that a model is exported to, with the rules for what it can take. */
public interface ExportTarget {
    ExportTarget NONE = new ExportTarget() {};

    /** Whether the fabric is of a kind that the program knows. */
    default boolean takes(FabricPlan fabric) {
        return fabric.subnet().isPresent();
    }

    /** Of a fabric that it takes. The site is the fabric's. */
    default void check(FabricPlan fabric, ProblemSite site) {}

    /** The site is the configuration's root. */
    default void check(Configuration study, ProblemSite root) {}

    /** Whether a warning bears on what is written. The others are left to {@code check}. */
    default boolean isConcernedBy(Rule warning) {
        return true;
    }
}
