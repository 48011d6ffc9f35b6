package dev.heddle.rule;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A place in a configuration, to which rules report. All sites of one configuration share one list of problems. */
public final class ProblemSite {
    private final List<Problem> problems;
    private final @Nullable ProblemSite parent;
    private final String step;

    private ProblemSite(List<Problem> problems, @Nullable ProblemSite parent, String step) {
        this.problems = problems;
        this.parent = parent;
        this.step = step;
    }

    public static ProblemSite root() {
        return new ProblemSite(new ArrayList<>(), null, "");
    }

    public ProblemSite at(String key) {
        return new ProblemSite(problems, this, key);
    }

    public ProblemSite at(int index) {
        return at(Integer.toString(index));
    }

    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }

    public boolean hasErrors() {
        return problems.stream().anyMatch(Problem::isError);
    }

    public void report(Rule rule, String message, String hint) {
        report(rule, rule.severity(), message, hint);
    }

    public void report(Rule rule, Severity severity, String message, String hint) {
        report(rule, severity, message, hint, List.of());
    }

    /**
     * Reports one problem for all the instances, if there are any. The first is the one shown, so it should be the worst.
     * The messages of the others are made only if they are read. An error is also thrown.
     */
    public <T> void reportEach(
            Rule rule, Severity severity, List<T> instances, Function<T, String> message, String hint) {
        if (instances.isEmpty()) {
            return;
        }
        report(rule, severity, message.apply(instances.get(0)), hint, new AbstractList<>() {
            @Override
            public String get(int index) {
                return message.apply(instances.get(index + 1));
            }

            @Override
            public int size() {
                return instances.size() - 1;
            }
        });
        if (severity == Severity.ERROR) {
            throw new RejectedException();
        }
    }

    public <T> void reportEach(Rule rule, List<T> instances, Function<T, String> message, String hint) {
        reportEach(rule, rule.severity(), instances, message, hint);
    }

    private void report(Rule rule, Severity severity, String message, String hint, List<String> others) {
        List<String> path = new ArrayList<>();
        for (ProblemSite site = this; site.parent != null; site = site.parent) {
            path.add(0, site.step);
        }
        problems.add(new Problem(rule, severity, List.copyOf(path), message, hint, others));
    }

    /** Takes over problems that were found earlier, with their own paths. */
    public void adopt(List<Problem> found) {
        problems.addAll(found);
    }

    /** Reports an error and returns the exception for the caller to throw. */
    public RejectedException reject(Rule rule, String message, String hint) {
        report(rule, Severity.ERROR, message, hint);
        return new RejectedException();
    }

    /** Runs one independent part of a check, so that its failure does not hide the errors of the others. */
    public static <T> Optional<T> attempt(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (RejectedException e) {
            return Optional.empty();
        }
    }

    /** Applies each of some independent rules, and is rejected afterwards if any was. */
    public static void checkAll(List<Runnable> rules) {
        attemptAll(rules.size(), i -> {
            rules.get(i).run();
            return i;
        });
    }

    /** Attempts each part, and is itself rejected afterwards if any was. */
    public static <T> List<T> attemptAll(int count, IntFunction<T> part) {
        List<T> results = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            attempt(() -> part.apply(index)).ifPresent(results::add);
        }
        if (results.size() < count) {
            throw new RejectedException();
        }
        return Collections.unmodifiableList(results);
    }
}
