package dev.heddle.tests.docs;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the README and the manual to what they show. A code block's info string says what it is: {@code file=NAME} saves
 * it under that name, and {@code broken} marks a model that must fail. A model that starts with {@code // continued} goes
 * on from the one before it, and a {@code text} block right after commands is a part of their output.
 */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)([^\\n]*)\\n(.*?)^```$");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
    private static final List<String> WITH_COMMANDS = List.of("README.md", "docs/start/tutorial.md");

    @TempDir
    private Path scratch;

    private record Block(String language, String info, String text, boolean followsDirectly) {
        Optional<String> file() {
            return Pattern.compile("file=(\\S+)")
                    .matcher(info)
                    .results()
                    .map(name -> name.group(1))
                    .findFirst();
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "examples/README.md").map(Checkout.ROOT::resolve),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }

    private static List<Block> blocks(Path page) throws IOException {
        String text = Files.readString(page);
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(
                        block.group(1),
                        block.group(2),
                        block.group(3),
                        text.substring(0, block.start()).stripTrailing().endsWith("```")))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> everyModelPassesItsCheckAndTheFirstRuns() throws IOException {
        return pages().stream()
                .map(page ->
                        DynamicTest.dynamicTest(Checkout.ROOT.relativize(page).toString(), () -> follow(page)));
    }

    private void follow(Path page) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "page");
        for (Path example : Checkout.examples()) {
            Checkout.write(folder.resolve(Checkout.ROOT.relativize(example)), Files.readString(example));
        }
        boolean runsCommands =
                WITH_COMMANDS.stream().map(Checkout.ROOT::resolve).anyMatch(page::equals);
        List<Path> models = new ArrayList<>();
        Optional<String> output = Optional.empty();
        for (Block block : blocks(page)) {
            if (block.language().equals("fabric")) {
                check(block, folder, models);
            } else if (block.language().equals("text") && block.followsDirectly() && output.isPresent()) {
                String printed = output.get();
                assertTrue(printed.contains(block.text()), () -> block.text() + "is not in\n" + printed);
            } else {
                block.file().ifPresent(name -> Checkout.write(folder.resolve(name), block.text()));
            }
            output = runsCommands && block.language().equals("sh")
                    ? Optional.of(execute(block, folder))
                    : Optional.empty();
        }
    }

    private static void check(Block block, Path folder, List<Path> models) throws IOException {
        boolean continues = block.text().startsWith("// continued");
        Path model = block.file()
                .map(folder::resolve)
                .orElseGet(() -> continues
                        ? models.get(models.size() - 1)
                        : folder.resolve("model" + models.size() + ".fabric"));
        Checkout.write(model, (continues ? Files.readString(model) + "\n" : "") + block.text());
        if (block.info().contains("broken")) {
            Cli.run("check", model).failedWith(1, "error[");
            return;
        }
        Cli.run(models.isEmpty() ? "run" : "check", model).succeeded();
        models.add(model);
    }

    /** {@code mvn verify} is what runs this test. */
    private static String execute(Block commands, Path folder) throws IOException, InterruptedException {
        Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar"));
        return new Shell(folder)
                .run(
                        Checkout.program("sh"),
                        "-ec",
                        commands.text().replaceAll("(?m)^mvn verify\\b.*", "").replace("./heddle", "\"$0\""),
                        Checkout.LAUNCHER)
                .succeeded()
                .out();
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link : LINK.matcher(
                            BLOCK.matcher(Files.readString(page)).replaceAll(""))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertTrue(
                        Files.exists(target)
                                && (link.group(2) == null || anchors(target).contains(link.group(2))),
                        page + ": " + link.group());
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
