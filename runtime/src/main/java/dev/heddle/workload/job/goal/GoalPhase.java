package dev.heddle.workload.job.goal;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import dev.heddle.workload.job.Phase;
import dev.heddle.workload.job.PhaseContext;
import dev.heddle.workload.job.Ranks;
import dev.heddle.workload.job.Step;
import dev.heddle.workload.job.Work;
import dev.heddle.workload.job.goal.GoalSchedule.Kind;
import dev.heddle.workload.job.goal.GoalSchedule.Operation;

/** A GOAL schedule as the step of a job. */
public final class GoalPhase implements Phase {
    private static final Parameter<Value.Attachment> FILE =
            Parameter.required("file", ValueTypes.FILE, "The schedule, in the text format that LogGOPSim reads.");

    public static final CatalogEntry<Work> ENTRY = CatalogEntry.of(
            "goal(\"schedule.goal\")",
            "A schedule of sends, receives and calculations, on the job's first ranks. On a flit fabric its sizes count flits and its times cycles.",
            arguments -> (ranks, site) -> Step.of("goal", read(arguments.get(FILE), ranks, FILE.in(site))),
            FILE);

    private final GoalSchedule schedule;
    private final Ranks ranks;
    private final boolean hasWildcards;

    private GoalPhase(GoalSchedule schedule, Ranks ranks) {
        this.schedule = schedule;
        this.ranks = ranks;
        hasWildcards = schedule.all().anyMatch(operation -> operation.wildcards() > 0);
    }

    private static GoalPhase read(Value.Attachment file, Ranks ranks, ProblemSite site) {
        GoalTokens tokens = new GoalTokens(file, site);
        GoalPhase phase = new GoalPhase(GoalReader.read(tokens), ranks);
        new GoalRules(phase, tokens).check();
        if (phase.schedule.ranks() > ranks.count()) {
            throw site.reject(
                    Rule.JOB_MISMATCH,
                    "%s has %d ranks, but the job has %d".formatted(file.name(), phase.schedule.ranks(), ranks.count()),
                    "give the job more `hosts`, or more `ranks_per_host`");
        }
        return phase;
    }

    GoalSchedule schedule() {
        return schedule;
    }

    Ranks ranks() {
        return ranks;
    }

    boolean hasWildcards() {
        return hasWildcards;
    }

    @Override
    public Run begin(PhaseContext context) {
        return new GoalRun(this, context);
    }

    @Override
    public Effort effort(boolean withLongFlows) {
        return new Effort(
                schedule.operations() / 2.0,
                schedule.all()
                        .filter(operation -> operation.kind() == Kind.SEND
                                && ranks.host(operation.rank()) != ranks.host(operation.peer()))
                        .mapToDouble(Operation::amount)
                        .sum());
    }
}
