package dev.heddle.tests.editor;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each editor gets the same model with a missing unit. Screenshots go to {@code target/screenshots}. */
class RealEditorsTest {
    private static final Path FILES = Checkout.RESOURCES.resolve("editors").toAbsolutePath();
    private static final String MARKER = "marker: `buffer` needs a unit after 8";
    private static final String ROUTINGS = "auto .*dimension_order dimension_order_escape";

    @TempDir
    private Path scratch;

    private static String screenshot(String name) throws IOException {
        return Files.createDirectories(Path.of("target", "screenshots"))
                .resolve(name + ".png")
                .toAbsolutePath()
                .toString();
    }

    private ProcessBuilder command(Object... line) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(line).map(Object::toString).toList())
                .directory(scratch.toFile())
                .redirectErrorStream(true);
        builder.environment().merge("PATH", Checkout.ROOT.toString(), (path, root) -> root + File.pathSeparator + path);
        Stream.of("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
                .forEach(name -> builder.environment().put(name, scratch.toString()));
        return builder;
    }

    private void assertPrints(ProcessBuilder command, String... expected) throws IOException, InterruptedException {
        Path log = Files.createTempFile(scratch, "output", ".txt");
        Process process = command.redirectOutput(log.toFile()).start();
        process.getOutputStream().close();
        process.waitFor(3, TimeUnit.MINUTES);
        stop(process);
        String output = Files.readString(log);
        Stream.of(expected)
                .forEach(line -> assertTrue(
                        Pattern.compile(line).matcher(output).find(), () -> "no " + line + " in:\n" + output));
    }

    private static void stop(Process process) {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
    }

    @Test
    void neovimWorksWithTheSnippetOfTheManual() throws IOException, InterruptedException {
        Path neovim = Checkout.program("nvim");
        Path setup = Checkout.write(
                scratch.resolve("setup.lua"),
                Files.readString(Checkout.ROOT.resolve("docs/start/editors.md"))
                        .split("```lua\n")[1]
                        .split("```")[0]);
        assertPrints(
                command(
                        neovim,
                        "--headless",
                        "-n",
                        "-i",
                        "NONE",
                        "-u",
                        setup,
                        "-l",
                        FILES.resolve("drive.lua"),
                        FILES.resolve("torus.fabric")),
                MARKER,
                "completion: " + ROUTINGS,
                "mended: 0 marks in +switches \\{ buffer = 8 flits }");
    }

    @Test
    @Tag("editors")
    void eclipseWorksWithTheFeatureThatItInstallsFromTheSite() throws IOException, InterruptedException {
        Path launcher = new EclipseWorkbench(scratch.resolve("eclipse")).install();
        // The browser that a bare Eclipse looks for.
        assertTrue(Checkout.write(scratch.resolve("firefox"), "#!/bin/sh\necho \"$@\" >> browsed.txt\n")
                .toFile()
                .setExecutable(true));
        assertPrints(
                command(
                        Checkout.program("xvfb-run"),
                        "-a",
                        "-s",
                        "-screen 0 1100x700x24",
                        "sh",
                        "-c",
                        "openbox & PATH=$PWD:$PATH exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-Dscreenshot=" + screenshot("eclipse"),
                        "-jar",
                        launcher,
                        "-data",
                        scratch.resolve("workspace"),
                        "-consoleLog",
                        "-nosplash"),
                "unopened: line 2 .*out-of-range",
                "importer: no marker",
                "editor: .*GenericEditor",
                MARKER,
                "bold: fabric switches experiment on traffic",
                "completion: " + ROUTINGS,
                "hover: .*a topology",
                "definition: fabric Net",
                "formatted: .*torus\\(4, 4\\).*8 flits",
                "mended: no marker",
                "console: Light .*latency.mean",
                "wizard: network.fabric",
                "outline: param offered, fabric Grid, experiment Latency",
                "preview: Grid",
                "source: topology = fat_tree\\(2, 3\\)",
                "generated: 4 files",
                "run as: Heddle Model",
                "running: yes",
                "cancelled: yes",
                "report: .*heddle-results/network/report.html");
    }

    @Test
    @Tag("editors")
    void vsCodeWorksWithTheExtension() throws IOException, InterruptedException {
        Path server = Checkout.program("code-server");
        Path extension = Checkout.ROOT.resolve("integrations/vscode");
        Path model = Checkout.write(
                scratch.resolve("my models/torus.fabric"), Files.readString(FILES.resolve("torus.fabric")));
        Checkout.write(scratch.resolve("code-server/User/settings.json"), """
                {"workbench.startupEditor": "none", "terminal.integrated.gpuAcceleration": "off", "chat.disableAIFeatures": true,
                 "workbench.secondarySideBar.defaultVisibility": "hidden", "editor.minimap.enabled": false, "breadcrumbs.enabled": false,
                 "telemetry.telemetryLevel": "off"}
                """);
        assertPrints(
                codeServer(server, "--install-extension", extension.resolve("target/heddle.vsix")),
                "successfully installed");
        Path log = scratch.resolve("server.txt");
        Process serving = codeServer(
                        server,
                        "--bind-addr",
                        "127.0.0.1:0",
                        "--auth",
                        "none",
                        "--disable-telemetry",
                        "--disable-update-check",
                        "--disable-workspace-trust",
                        "--disable-proxy")
                .redirectOutput(log.toFile())
                .start();
        try {
            Matcher port =
                    Pattern.compile("listening on http://127.0.0.1:(\\d+)").matcher("");
            while (!port.reset(Files.readString(log)).find()) {
                assertFalse(serving.waitFor(200, TimeUnit.MILLISECONDS), Files.readString(log));
            }
            assertPrints(
                    command(
                            Checkout.program("node"),
                            extension.resolve("drive.js"),
                            Checkout.program("chromium"),
                            port.group(1),
                            model,
                            screenshot("vscode")),
                    MARKER,
                    "completion: " + ROUTINGS,
                    "check: .*1 error",
                    "run: .*latency.mean",
                    "source: .*selected",
                    "preview: 20 boxes");
        } finally {
            stop(serving);
            serving.waitFor();
        }
    }

    /** It needs the Node that is installed beside it. */
    private ProcessBuilder codeServer(Object... line) {
        ProcessBuilder builder = command(line);
        builder.environment()
                .merge("PATH", ((Path) line[0]).getParent().toString(), (path, own) -> own + File.pathSeparator + path);
        builder.command(Stream.concat(
                        builder.command().stream(),
                        Stream.of(
                                "--extensions-dir",
                                scratch.resolve("extensions").toString()))
                .toList());
        builder.environment().put("EXTENSIONS_GALLERY", "{}");
        return builder;
    }
}
