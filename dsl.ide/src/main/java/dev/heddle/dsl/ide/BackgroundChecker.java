package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.Declaration;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.dsl.validation.ModelAnalyzer;
import dev.heddle.plan.Planner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eclipse.xtext.resource.XtextResource;

/**
 * Checks one open file in the background, with the rules and words of {@code heddle check}. A newer text ends the check
 * of an older one at its next declaration or sweep point.
 */
public final class BackgroundChecker {
    /** After so long, what is known of the edited declaration is shown without waiting for the rest. */
    private static final long PATIENCE_MILLIS = 60;

    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "heddle-check");
        thread.setDaemon(true);
        return thread;
    });

    private final Path file;
    private final AtomicLong latest = new AtomicLong();

    public BackgroundChecker(Path file) {
        this.file = file;
    }

    /** Leaves out what takes long for large fabrics. The listener may first be told of a part, and then of all. */
    public CompletableFuture<Void> afterEdit(Map<Path, String> open, int offset, Consumer<List<Diagnostic>> listener) {
        Run run = new Run(latest.incrementAndGet(), listener);

        long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
        return CompletableFuture.runAsync(
                () -> {
                    XtextResource model = new WorkspaceSnapshot(open).parse(file);
                    Planner planner = new Planner(Set.of(Planner.Option.SKIP_LARGE_FABRICS));
                    List<Diagnostic> near =
                            run.check(model, planner, declaration -> isAround(declaration, model, offset));
                    CompletableFuture.delayedExecutor(due - System.nanoTime(), TimeUnit.NANOSECONDS, THREADS)
                            .execute(() -> run.tell(near, false));
                    run.tell(run.check(model, planner, any -> true), true);
                },
                THREADS);
    }

    /** Makes every check, as when the file is opened or saved. */
    public CompletableFuture<Void> inFull(Map<Path, String> open, Consumer<List<Diagnostic>> listener) {
        Run run = new Run(latest.incrementAndGet(), listener);
        return CompletableFuture.runAsync(
                () -> run.tell(run.check(new WorkspaceSnapshot(open).parse(file), new Planner(), any -> true), true),
                THREADS);
    }

    /** The listeners of the checks so far hear nothing more. */
    public synchronized void cancel() {
        latest.incrementAndGet();
    }

    private static boolean isAround(Declaration declaration, XtextResource model, int offset) {
        SourceLocation place = ModelLocations.whole(declaration);
        return declaration.eResource().equals(model)
                && place.offset() <= offset
                && offset <= place.end().offset();
    }

    private final class Run {
        private final long number;
        private final Consumer<List<Diagnostic>> listener;
        private boolean finished;

        Run(long number, Consumer<List<Diagnostic>> listener) {
            this.number = number;
            this.listener = listener;
        }

        List<Diagnostic> check(XtextResource model, Planner planner, Predicate<Declaration> wanted) {
            return new ModelAnalyzer(model, Map.of(), planner)
                    .analyze(declaration -> number == latest.get() && wanted.test(declaration))
                    .shownIn(model);
        }

        void tell(List<Diagnostic> diagnostics, boolean isAll) {
            synchronized (BackgroundChecker.this) {
                if (number == latest.get() && !finished) {
                    finished = isAll;
                    listener.accept(diagnostics);
                }
            }
        }
    }
}
