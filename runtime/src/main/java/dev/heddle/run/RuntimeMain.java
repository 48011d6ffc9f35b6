package dev.heddle.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.configuration.Configuration;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Site;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code java -jar heddle-runtime.jar CONFIGURATION.json...}: runs generated configurations without the language. */
public final class RuntimeMain {
    private RuntimeMain() {}

    public static void main(String[] files) {
        PrintStream err = new PrintStream(System.err, true, UTF_8);
        try {
            System.exit(run(List.of(files), new PrintStream(System.out, true, UTF_8), err));
        } catch (IOException | InvalidPathException e) {
            err.println("error: " + e.getMessage());
        } catch (OutOfMemoryError e) {
            err.println("error: out of memory; give Java more, such as with -Xmx16g");
        }
        System.exit(ExitStatus.FAILURE);
    }

    private static int run(List<String> files, PrintStream out, PrintStream err) throws IOException {
        if (files.isEmpty() || files.get(0).startsWith("-")) {
            err.println("usage: java -jar heddle-runtime.jar CONFIGURATION.json...");
            return ExitStatus.FAILURE;
        }
        Planner planner = new Planner();
        List<Optional<Configuration>> checked = new ArrayList<>();
        for (String file : files) {
            String json = TextFiles.read(Path.of(file), TextFiles.MAX_BYTES);
            Site root = Site.root();
            checked.add(Site.attempt(() -> planner.checkAndSearch(
                    Configuration.parse(json, Path.of(file).resolveSibling(""), root), root)));
            root.problems().forEach(problem -> err.println(file + ": " + problem));
        }
        if (checked.contains(Optional.<Configuration>empty())) {
            return ExitStatus.FINDINGS;
        }
        Runner runner = new Runner(planner);
        List<Result> results = checked.stream()
                .flatMap(configuration -> configuration.orElseThrow().runs().stream())
                .map(run -> runner.run(run, share -> {}))
                .toList();
        out.print(Result.toJson(results));
        if (out.checkError() || System.out.checkError()) {
            throw new IOException("cannot write the results");
        }
        return ExitStatus.of(results);
    }
}
