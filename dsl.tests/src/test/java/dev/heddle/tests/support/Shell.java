package dev.heddle.tests.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs in a folder, with further variables. */
public record Shell(Path folder, Map<String, String> variables) {
    private static final int PATIENCE_MINUTES = 6;

    public Shell(Path folder) {
        this(folder, Map.of());
    }

    public ProcessBuilder prepare(Object... command) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(command).map(Object::toString).toList()).directory(folder.toFile());
        builder.environment().putAll(variables);
        return builder;
    }

    public Cli run(Object... command) throws IOException, InterruptedException {
        Path out = Files.createTempFile("heddle", ".out");
        Path err = Files.createTempFile("heddle", ".err");
        Process process = prepare(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            process.getOutputStream().close();
            assertTrue(process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES), () -> List.of(command) + " hangs");
            return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
