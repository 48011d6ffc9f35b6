package dev.heddle.interop.ci;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import java.nio.file.Path;

/** A diagnostic as the command by which a GitHub workflow marks a line. */
public final class GitHubAnnotation {
    private GitHubAnnotation() {}

    public static String of(Diagnostic diagnostic) {
        SourceLocation place = diagnostic.place();
        String file = escaped(Path.of(place.source().name()).normalize().toString())
                .replace(":", "%3A")
                .replace(",", "%2C");
        return "::" + diagnostic.severity() + " file=" + file + ",line=" + place.line() + ",col=" + place.column()
                + (place.end().line() == place.line()
                        ? ",endColumn=" + place.end().column()
                        : "")
                + ",title=" + diagnostic.rule() + "::" + escaped(diagnostic.fullMessage());
    }

    /** No text of a user's may end the command or begin another. */
    private static String escaped(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }
}
