package dev.heddle.cli;

import dev.heddle.dsl.validation.Analysis;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.plan.Search;
import dev.heddle.rule.Rule;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks an input; runs the searches that the wanted parts of it await; and checks it again with their findings. */
record Preparation(Planner planner, int threads, Terminal terminal) {
    /** An analysis of the input, with the findings so far. */
    @FunctionalInterface
    interface Check {
        Analysis run() throws IOException;
    }

    Preparation(Terminal terminal) {
        this(new Planner(), Runtime.getRuntime().availableProcessors(), terminal);
    }

    /** Shows the diagnostics. */
    Analysis prepare(Check check, Function<Analysis, Stream<Installation>> wanted)
            throws IOException, InterruptedException, ExecutionException {
        Analysis analysis = check.run();
        List<Search> searches = wanted.apply(analysis)
                .map(Search::of)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        if (!analysis.hasErrors() && !searches.isEmpty()) {
            new Jobs<>(searches, planner.findings()::run, threads, terminal).execute("search", "searches", true);
            analysis = check.run();
        }
        terminal.warn(analysis.diagnostics().stream()
                .filter(diagnostic -> diagnostic.rule() != Rule.AWAITS_SEARCH)
                .toList());
        return analysis;
    }
}
