package dev.heddle.plan;

import dev.heddle.configuration.Configuration;
import dev.heddle.rule.ProblemSite;

/** A program that a model is exported to, with the rules for what it can take. */
public interface ExportRules {
    ExportRules NONE = new ExportRules() {};

    /** Whether the fabric is of a kind that the program knows. */
    default boolean takes(FabricPlan fabric) {
        return fabric.subnet().isPresent();
    }

    /** Of a fabric that it takes. The site is the fabric's. */
    default void check(FabricPlan fabric, ProblemSite site) {}

    /** The site is the configuration's root. */
    default void check(Configuration study, ProblemSite root) {}
}
