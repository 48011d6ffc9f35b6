package dev.heddle.interop.common;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.rule.NameList;
import dev.heddle.rule.Plural;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The errors in another program's file. The first hundred are shown, and one more gives the lines of the others. */
public final class LineErrors {
    private static final int MAX_SHOWN = 100;

    private final Diagnostics diagnostics;
    private final List<Integer> otherLines = new ArrayList<>();
    private Optional<Diagnostic> firstOther = Optional.empty();
    private int shown;

    public LineErrors(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    public void add(Rule rule, SourceLocation place, String message, String hint) {
        Diagnostic error = new Diagnostic(rule, Severity.ERROR, place, message, hint);
        if (shown < MAX_SHOWN) {
            shown++;
            diagnostics.add(error);
        } else {
            firstOther = firstOther.or(() -> Optional.of(error));
            otherLines.add(place.line());
        }
    }

    /** Ends the reading if there was any, so that no error follows from these. */
    public void rejectIfAny() {
        firstOther.ifPresent(error -> diagnostics.add(new Diagnostic(
                error.rule(),
                Severity.ERROR,
                error.place(),
                error.message(),
                "from here on, the file has %s, on %s"
                        .formatted(Plural.of(otherLines.size(), "error"), NameList.lines(otherLines)))));
        if (shown > 0) {
            throw new RejectedException();
        }
    }
}
