package dev.heddle.tests.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The files around the tests. */
public final class Checkout {
    public static final Path ROOT =
            Path.of(System.getProperty("heddle.root", "..")).toAbsolutePath().normalize();
    public static final Path LAUNCHER = ROOT.resolve("heddle");
    public static final Path RESOURCES = Path.of("src", "test", "resources");

    private Checkout() {}

    /** Skips the test if the file is missing, unless the build is strict. */
    public static Path require(Path file) {
        if (Boolean.getBoolean("heddle.strict")) {
            assertTrue(Files.exists(file), file + " is missing");
        }
        Assumptions.assumeTrue(Files.exists(file), file + " is missing");
        return file;
    }

    /** An outside program, found on the PATH. */
    public static Path program(String name) {
        return require(Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElse(Path.of("the program " + name)));
    }

    /** Skips a test that takes minutes or installs into Maven's repository, unless the build is strict. */
    public static void requireStrictBuild() {
        Assumptions.assumeTrue(Boolean.getBoolean("heddle.strict"), "runs in .ci/run");
    }

    public static List<Path> examples() {
        try (Stream<Path> files = Files.walk(ROOT.resolve("examples"))) {
            return files.filter(file -> file.toString().endsWith(".fabric"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In whichever folder it is. */
    public static Path example(String name) {
        return examples().stream()
                .filter(file -> file.endsWith(name + ".fabric"))
                .findFirst()
                .orElseThrow();
    }

    public static Path shared(String path) {
        return require(ROOT.resolveSibling("shared").resolve(path));
    }

    public static List<Path> list(Path folder, String extension) {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found = files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
            assertFalse(found.isEmpty(), folder + " holds no " + extension);
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Compares a text with the one on file; {@code -Dheddle.update} rewrites that instead, and fails if it changed. */
    public static void assertStored(Path file, String actual) throws IOException {
        String stored = Files.exists(file) ? Files.readString(file) : "";
        if (System.getProperty("heddle.update") != null) {
            write(file, actual);
        }
        assertEquals(stored, actual, file + " is stale; run with -Dheddle.update and read the difference");
    }

    /** How much of some long work to do: a sample, or all of it in the strict build. */
    public static int effort(int quick, int strict) {
        return Boolean.getBoolean("heddle.strict") ? strict : quick;
    }
}
