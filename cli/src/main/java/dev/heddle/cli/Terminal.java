package dev.heddle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.dsl.diagnostic.Diagnostic;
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
public record Terminal(
        PrintWriter out, PrintWriter err, boolean outIsScreen, boolean errIsScreen, boolean colourWanted) {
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

    Style outStyle() {
        return new Style(outIsScreen && colourWanted);
    }

    Style errStyle() {
        return new Style(errIsScreen && colourWanted);
    }

    /** For commands whose result is something else than the diagnostics. */
    void warn(List<Diagnostic> diagnostics) {
        diagnostics.forEach(diagnostic -> err.println(Excerpt.of(diagnostic, errStyle())));
    }
}
