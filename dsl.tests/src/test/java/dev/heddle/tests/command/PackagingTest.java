package dev.heddle.tests.command;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher and the jars, as separate processes. They exist once the build has reached {@code package}. */
class PackagingTest {
    private static final Path EXAMPLE = Checkout.example("wired");

    @TempDir
    private Path scratch;

    private Cli exec(Object... command) throws IOException, InterruptedException {
        return new Shell(scratch).run(command);
    }

    @Test
    void theLauncherRunsFromAnotherFolderThroughALink() throws IOException, InterruptedException {
        Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar"));
        Checkout.require(Path.of("/bin/sh"));
        Path link = Files.createSymbolicLink(scratch.resolve("my heddle"), Checkout.ROOT.resolve("heddle"));
        Files.copy(EXAMPLE, scratch.resolve("my model.fabric"));

        assertEquals(
                Cli.untimed(Cli.runs(EXAMPLE)),
                Cli.untimed(exec(link, "run", "my model.fabric", "--format", "json")
                        .succeeded()
                        .json()
                        .get("runs")));
        exec(link, "check", "nowhere.fabric").failedWith(2, "no such file");
    }

    @Test
    void theLauncherReplacesAnArchiveThatJavaRejects() throws IOException, InterruptedException {
        Path lib = Files.createDirectories(scratch.resolve("first/lib"));
        Files.copy(Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar")), lib.resolve("heddle.jar"));
        Files.copy(Checkout.LAUNCHER, lib.resolveSibling("heddle"));
        exec(Checkout.require(Path.of("/bin/sh")), lib.resolveSibling("heddle"), "--version")
                .succeeded();
        Path moved = Files.move(lib.getParent(), scratch.resolve("second"));
        new Shell(scratch, Map.of("HEDDLE_JAVA_OPTS", "-Xshare:on"))
                .run("/bin/sh", moved.resolve("heddle"), "--version")
                .succeeded();
    }

    @Test
    void theRuntimeJarRunsAConfigurationWithNoLanguageInIt() throws IOException, InterruptedException {
        Path jar = Checkout.require(Checkout.ROOT.resolve("runtime/target/heddle-runtime.jar"));
        try (JarFile contents = new JarFile(jar.toFile())) {
            assertEquals(
                    List.of(),
                    contents.stream()
                            .map(entry -> entry.getName())
                            .filter(name -> name.matches("(org/eclipse|com/google/inject|dev/heddle/dsl).*"))
                            .toList());
        }
        String first = Cli.run("generate", EXAMPLE, "--out", scratch)
                .succeeded()
                .out()
                .lines()
                .findFirst()
                .orElseThrow();

        JsonNode runs = exec(Path.of(System.getProperty("java.home"), "bin", "java"), "-jar", jar, first)
                .succeeded()
                .json()
                .get("runs");

        assertEquals(Cli.untimed(Cli.runs(EXAMPLE)).get(0), Cli.untimed(runs).get(0));
    }
}
