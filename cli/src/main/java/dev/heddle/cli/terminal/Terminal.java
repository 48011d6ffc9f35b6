package dev.heddle.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.study.ProgressListener;
import dev.heddle.study.text.TextStyle;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/**
 * Where output goes: results to {@code out}; progress and whatever stops a result to {@code err}.
 *
 * @param outIsScreen whether a person is watching that stream
 */
public record Terminal(PrintWriter out, PrintWriter err, boolean outIsScreen, boolean errIsScreen, boolean colourWanted)
        implements ProgressListener {
    /** Java 17 cannot tell which of its streams is a terminal, so the launcher says. */
    public static Terminal system() {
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
        return new PrintWriter(
                new OutputStreamWriter(
                        new FileOutputStream(stream) {
                            /** A reader that has seen enough, such as {@code head}, is no failure. Java tells that only by the message. */
                            @Override
                            public void write(byte[] bytes, int offset, int length) throws IOException {
                                try {
                                    super.write(bytes, offset, length);
                                } catch (IOException e) {
                                    if (!String.valueOf(e.getMessage())
                                            .toLowerCase(Locale.ROOT)
                                            .contains("pipe")) {
                                        throw e;
                                    }
                                }
                            }
                        },
                        UTF_8),
                true);
    }

    public TextStyle outStyle() {
        return new TextStyle(outIsScreen && colourWanted);
    }

    public TextStyle errStyle() {
        return new TextStyle(errIsScreen && colourWanted);
    }

    /** For commands whose result is something else than the diagnostics. */
    public void printDiagnostics(List<Diagnostic> diagnostics) {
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
