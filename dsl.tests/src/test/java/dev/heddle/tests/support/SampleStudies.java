package dev.heddle.tests.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Models and comparisons for the tests of result folders. */
public final class SampleStudies {
    private SampleStudies() {}

    /** Ten loads times some seeds. */
    public static Path curve(Path folder, int repeats, int cycles) {
        return Checkout.write(folder.resolve("curve.fabric"), """
            param offered = 0.1
            fabric Small { topology = torus(4, 4) }
            experiment Curve on Small {
              traffic Main { load = offered  packet = 2 flits }
              sweep offered = 0.02..0.2 step 0.02
              repeat = %d
              warmup = 200 cycles
              measure = %d cycles
            }
            """.formatted(repeats, cycles));
    }

    /** Of each file but those of Slurm, by its path, the text without timings. */
    public static Map<String, String> contents(Path folder) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.startsWith(folder.resolve("slurm")))
                    .toList()) {
                contents.put(
                        folder.relativize(file).toString(),
                        Files.readString(file).replaceAll("\"seconds\": \\S+", ""));
            }
        }
        return contents;
    }

    public static void assertSame(Path expected, Path actual) throws IOException {
        Map<String, String> wanted = contents(expected);
        Map<String, String> found = contents(actual);
        assertEquals(wanted.keySet(), found.keySet());
        wanted.forEach((name, text) -> assertTrue(text.equals(found.get(name)), name + " differs"));
    }

    public static List<Path> finished(Path folder) throws IOException {
        if (!Files.isDirectory(folder.resolve("results"))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder.resolve("results"))) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    /** Fails if the process ends first. */
    public static void await(Process process, Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertFalse(process.waitFor(2, TimeUnit.MILLISECONDS), "the process ended early");
        }
    }
}
