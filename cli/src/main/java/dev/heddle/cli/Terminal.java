package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.study.ProgressListener;
import dev.heddle.study.text.TextStyle;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;

/**
 * Where output goes: results to {@code out}; progress and whatever stops a result to {@code err}.
 *
 * @param outIsScreen whether a person is watching that stream
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean outIsScreen, boolean errIsScreen, boolean colourWanted)
        implements ProgressListener {
    /** Java 17 cannot tell which of its streams is a terminal, so the launcher says. */
    static Terminal system() {
        String screens = System.getProperty("heddle.screens", "");
        boolean colour =
                System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(System.getenv("TERM"));
        return new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                screens.contains("out"),
                screens.contains("err"),
                colour);
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
    }

    TextStyle outStyle() {
        return new TextStyle(outIsScreen && colourWanted);
    }

    TextStyle errStyle() {
        return new TextStyle(errIsScreen && colourWanted);
    }

    /** For commands whose result is something else than the diagnostics. */
    void warn(List<Diagnostic> diagnostics) {
        diagnostics.forEach(diagnostic -> err.println(DiagnosticExcerpt.of(diagnostic, errStyle())));
    }

    @Override
    public void note(String message) {
        err.println(message);
    }

    @Override
    public Progress start(int jobs, String noun, boolean logged) {
        return new ProgressDisplay(jobs, noun, logged, this);
    }
}
