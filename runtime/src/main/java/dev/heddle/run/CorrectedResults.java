package dev.heddle.run;

import dev.heddle.configuration.Configuration;
import java.util.List;
import java.util.regex.Pattern;

/** Tells which stored results this release would compute otherwise, because it corrects what an earlier one got wrong. */
public final class CorrectedResults {
    /** Written into each result. It goes up with every release that corrects some. */
    static final int REVISION = 2;

    /** For each revision from 2 on: what a configuration holds if that revision changed its results. */
    private static final List<Pattern> CHANGED =
            List.of(Pattern.compile("\"(ugal|faults|throttle|fault_tolerant|injection_limit|degrade|trace)\""));

    private CorrectedResults() {}

    public static boolean isCurrent(RunResult stored, Configuration run) {
        return stored.version().equals(Version.CURRENT)
                && CHANGED.stream()
                        .skip(Math.max(0, stored.revision() - 1))
                        .noneMatch(changed -> changed.matcher(run.toJson()).find());
    }
}
