package dev.heddle.tests.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.run.Version;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The product as users get it: an archive, a clone, installed artifacts, and their own classes beside it. */
class DistributionTest {
    private static final Path CONSUMER = Checkout.RESOURCES.resolve("consumer").toAbsolutePath();

    @TempDir
    private Path scratch;

    private void assertRunsAModel(Path root) throws IOException, InterruptedException {
        Cli run = new Shell(scratch)
                .run(root.resolve("heddle"), "run", root.resolve("examples/basics/wired.fabric"), "--format", "json");
        assertEquals(
                Cli.untimed(Cli.runs(root.resolve("examples/basics/wired.fabric"))),
                Cli.untimed(run.succeeded().json().get("runs")));
    }

    @Test
    void theArchiveRunsFromAPathWithSpaces() throws IOException, InterruptedException {
        String name = "heddle-" + Version.CURRENT;
        Path folder = Files.createDirectories(scratch.resolve("my tools"));
        new Shell(folder)
                .run(
                        Checkout.program("tar"),
                        "xzf",
                        Checkout.require(Checkout.ROOT.resolve("cli/target/" + name + ".tar.gz")))
                .succeeded();
        assertRunsAModel(folder.resolve(name));
    }

    @Test
    void aCloneBuildsItselfAndServesAnotherProject() throws IOException, InterruptedException {
        Checkout.requireStrictBuild();
        Path clone = scratch.resolve("a clone");
        new Shell(scratch)
                .run(Checkout.program("git"), "clone", "-q", Checkout.ROOT.toUri(), clone)
                .succeeded();
        assertRunsAModel(clone);
        new Shell(clone)
                .run("mvn", "-B", "-q", "-pl", "integrations/maven", "-am", "-Dmaven.test.skip=true", "install")
                .succeeded();
        Cli tests = new Shell(
                        clone.resolve("dsl.tests").resolve(Checkout.RESOURCES).resolve("consumer"))
                .run("mvn", "-B", "-Dheddle.version=" + Version.CURRENT, "test");
        assertTrue(tests.succeeded().out().contains("Tests run: 4, Failures: 0"), tests.out());
        assertThePlugInGuardsABuild(scratch.resolve("cluster"));
    }

    private static void assertBuildFails(Cli build, String message) {
        assertTrue(build.status() == 1 && build.out().contains(message), build.out());
    }

    private static void assertThePlugInGuardsABuild(Path project) throws IOException, InterruptedException {
        Checkout.write(
                project.resolve("pom.xml"), Files.readString(Checkout.RESOURCES.resolve("maven-consumer/pom.xml")));
        Path model = Checkout.write(project.resolve("src/main/heddle/site.fabric"), """
                param offered = 0.2
                qos Shares {
                  lane Fast = 0  lane Slow = 1
                  level Control = 0 on Fast { class = dedicated  bandwidth = 60 Gbps }
                  level Bulk = 1 on Slow
                  arbitration { low = [Fast: 64, Slow: 192] }
                }
                fabric Site { standard = infiniband(EDR)  topology = fat_tree(2, 2)  qos = Shares }
                experiment Day on Site {
                  traffic Orders { load = offered  level = Control }
                  expect Orders.accepted < 0.3
                }
                """);
        String version = "-Dheddle.version=" + Version.CURRENT;
        assertBuildFails(new Shell(project).run("mvn", "-B", version, "verify"), "[ERROR] " + model + ":[4,");
        Checkout.write(model, Files.readString(model).replace("64, Slow: 192", "192, Slow: 64"));
        assertBuildFails(
                new Shell(project).run("mvn", "-B", version, "-Doffered=0.5", "verify"),
                model + ":[11,3] expect Orders.accepted < 0.3, but ");
        Path junit = project.resolve("target/heddle-results/TEST-site.xml");
        assertTrue(Files.readString(junit).contains("failures=\"1\""));
        new Shell(project).run("mvn", "-B", version, "verify").succeeded();
        assertTrue(Files.readString(junit).contains("failures=\"0\""));
        assertEquals(
                1,
                Checkout.list(project.resolve("target/heddle-configurations/site"), ".json")
                        .size());
    }

    @Test
    void extensionsAreValidatedExplainedAndRun() throws IOException, InterruptedException {
        Stream<Object> options =
                Stream.of("-cp", Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar")), "-d", scratch);
        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                Stream.concat(
                                                options,
                                                Checkout.list(CONSUMER.resolve("src/main/java/example"), ".java")
                                                        .stream())
                                        .map(Object::toString)
                                        .toArray(String[]::new)));
        Shell shell = new Shell(CONSUMER, Map.of("HEDDLE_CLASSPATH", scratch + ":src/main/resources"));
        Path heddle = Checkout.ROOT.resolve("heddle");
        JsonNode run = shell.run(heddle, "run", "ring.fabric", "--format", "json")
                .succeeded()
                .json()
                .at("/runs/0");
        assertEquals(3, Cli.metric(run, "hops.mean"));
        assertEquals(1.0 / 50, Cli.metric(run, "accepted"), 0.001);
        shell.run(heddle, "run", "ring.fabric", "--set", "distance=101").failedWith(1, "`by` must be from 0 to 100");
        shell.run(heddle, "run", "ring.fabric", "--set", "shape=mesh(6)")
                .failedWith(1, "`clockwise` does not fit this fabric: it needs a ring");
        JsonNode gather = shell.run(heddle, "run", "gather.fabric", "--format", "json")
                .succeeded()
                .json()
                .at("/runs/0");
        assertEquals(3e6 / 12.5 + 120, Cli.metric(gather, "Results.time"), 1);
        shell.run(heddle, "check", "gather.fabric", "--set", "to=4")
                .failedWith(1, "in round 0, rank 0 sends a size of 1000000 to rank 4");
        assertTrue(shell.run(heddle, "explain", "shift").succeeded().out().contains("How many hosts further."));
        new Shell(CONSUMER, Map.of("HEDDLE_CLASSPATH", "src/main/resources"))
                .run(heddle, "check", "ring.fabric")
                .failedWith(2, "an extension on the class path");

        assertTheEditorProposesTheRouting(shell, heddle);
    }

    private static void assertTheEditorProposesTheRouting(Shell shell, Path heddle) throws IOException {
        String text = "fabric F { routing = ";
        String messages = Stream.of(
                        "\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}",
                        "\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"file:///a.fabric\",\"languageId\":\"fabric\",\"version\":1,\"text\":\""
                                + text + "\"}}",
                        "\"id\":2,\"method\":\"textDocument/completion\",\"params\":{\"textDocument\":{\"uri\":\"file:///a.fabric\"},\"position\":{\"line\":0,\"character\":"
                                + text.length() + "}}")
                .map(body -> "{\"jsonrpc\":\"2.0\"," + body + "}")
                .map(body -> "Content-Length: " + body.length() + "\r\n\r\n" + body)
                .collect(Collectors.joining());
        Process server = shell.prepare(heddle, "lsp").start();
        try (Scanner answers = new Scanner(server.getInputStream(), StandardCharsets.UTF_8)) {
            server.getOutputStream().write(messages.getBytes(StandardCharsets.UTF_8));
            server.getOutputStream().flush();
            assertEquals(
                    "\"label\":\"clockwise\"",
                    CompletableFuture.supplyAsync(() -> answers.findWithinHorizon("\"label\":\"clockwise\"", 0))
                            .orTimeout(1, TimeUnit.MINUTES)
                            .join());
        } finally {
            server.destroyForcibly();
        }
    }
}
