package dev.heddle.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.configuration.Configuration;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code java -jar heddle-runtime.jar [--out DIR] CONFIGURATION.json...}: runs generated configurations without the language. It prints the results, or writes a file for each as soon as it has it. */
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

    private static int run(List<String> arguments, PrintStream out, PrintStream err) throws IOException {
        boolean stores = arguments.size() > 1 && arguments.get(0).equals("--out");
        List<String> files = arguments.subList(stores ? 2 : 0, arguments.size());
        if (files.isEmpty() || files.get(0).startsWith("-")) {
            err.println("usage: java -jar heddle-runtime.jar [--out DIR] CONFIGURATION.json...");
            return ExitStatus.FAILURE;
        }
        Planner planner = new Planner();
        List<Optional<Configuration>> checked = new ArrayList<>();
        for (String file : files) {
            String json = TextFiles.read(Path.of(file), TextFiles.MAX_BYTES);
            ProblemSite root = ProblemSite.root();
            checked.add(ProblemSite.attempt(() -> planner.checkAndSearch(
                    Configuration.parse(json, Path.of(file).resolveSibling(""), root), root)));
            root.problems().forEach(problem -> err.println(file + ": " + problem));
        }
        if (checked.contains(Optional.<Configuration>empty())) {
            return ExitStatus.FINDINGS;
        }
        List<Configuration> runs = checked.stream()
                .flatMap(configuration -> configuration.orElseThrow().runs().stream())
                .toList();
        ConfigurationRunner runner =
                new ConfigurationRunner(planner, stores, Runtime.getRuntime().availableProcessors());
        return stores ? store(runs, runner, TextFiles.folder(Path.of(arguments.get(1)))) : print(runs, runner, out);
    }

    private static int store(List<Configuration> runs, ConfigurationRunner runner, Path folder) throws IOException {
        boolean failed = false;
        for (Configuration run : runs) {
            RunResult result = runner.run(run, share -> {});
            TextFiles.replace(folder.resolve(RunResult.fileName(run)), result.toJson());
            failed |= result.failed();
        }
        return failed ? ExitStatus.FINDINGS : ExitStatus.SUCCESS;
    }

    private static int print(List<Configuration> runs, ConfigurationRunner runner, PrintStream out) throws IOException {
        RunResults results = RunResults.of(
                runs.stream().map(run -> runner.run(run, share -> {})).toList());
        List<PointSummary> points = results.points();
        results.writeJson(points, new OutputStreamWriter(out, UTF_8));
        if (out.checkError() || System.out.checkError()) {
            throw new IOException("cannot write the results");
        }
        return ExitStatus.of(points);
    }
}
