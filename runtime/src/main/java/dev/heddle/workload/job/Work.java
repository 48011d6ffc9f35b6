package dev.heddle.workload.job;

import dev.heddle.rule.ProblemSite;

/** A step as a model names it, with its arguments, but not yet fitted to the ranks of a job. */
@FunctionalInterface
public interface Work {
    /** Rejects ranks that do not fit the step. */
    Step fit(Ranks ranks, ProblemSite site);
}
