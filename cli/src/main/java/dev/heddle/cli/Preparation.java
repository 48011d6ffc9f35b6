package dev.heddle.cli;

import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.plan.Search;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks an input; runs the searches that the wanted parts of it await; and checks it again with their findings. */
record Preparation(Planner planner, int threads, Terminal terminal, boolean warns) {
    /** An analysis of the input, with the findings so far. */
    @FunctionalInterface
    interface Check {
        Analysis run() throws IOException;
    }

    Preparation(Terminal terminal) {
        this(new Planner(), terminal);
    }

    Preparation(Planner planner, Terminal terminal) {
        this(planner, Runtime.getRuntime().availableProcessors(), terminal, true);
    }

    Preparation showingErrorsOnly() {
        return new Preparation(planner, threads, terminal, false);
    }

    Stream<FabricPlan> plans(List<Installation> checked) {
        return checked.stream().map(fabric -> planner.fabric(fabric, Site.root()));
    }

    /** Shows the diagnostics. */
    Analysis prepare(Check check, Function<Analysis, Stream<Installation>> wanted)
            throws IOException, InterruptedException, ExecutionException {
        Analysis analysis = check.run();
        List<Search> searches = analysis.searches(wanted.apply(analysis));
        if (!searches.isEmpty()) {
            new Jobs<>(searches, planner.findings()::run, threads, terminal).execute("search", "searches", true);
            analysis = check.run();
        }
        terminal.warn(analysis.diagnostics().stream()
                .filter(diagnostic -> diagnostic.isError() || (warns && diagnostic.rule() != Rule.AWAITS_SEARCH))
                .toList());
        return analysis;
    }
}
