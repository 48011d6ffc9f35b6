package dev.heddle.tests.interop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Imports BookSim configurations for the tests. */
final class BookSimCases {
    static final Path FOLDER = Checkout.RESOURCES.resolve("booksim");

    private BookSimCases() {}

    static Cli importCase(String name, String... overrides) {
        return Cli.run(
                Stream.concat(Stream.of("import", "booksim", FOLDER.resolve(name + ".cfg")), Stream.of(overrides))
                        .toArray());
    }

    static JsonNode run(Path scratch, String name, String... overrides) {
        return Cli.runs(Checkout.write(
                scratch.resolve("imported.fabric"),
                importCase(name, overrides).succeeded().out()));
    }
}
