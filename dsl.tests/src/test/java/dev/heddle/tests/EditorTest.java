package dev.heddle.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server without a folder, and a file that is not on disk. */
abstract class EditorTest {
    @TempDir
    Path scratch;

    Editor editor;

    @BeforeEach
    void start() throws IOException {
        editor = new Editor(Optional.empty());
    }

    @AfterEach
    void stop() {
        editor.close();
    }

    Editor open(String marked) {
        return editor.open(scratch.resolve("a model.fabric"), marked);
    }

    static String example(String name) throws IOException {
        return Files.readString(Checkout.ROOT.resolve("examples/" + name + ".fabric"));
    }

    /** The rules that {@code check} finds broken. */
    List<String> findings(String text) {
        return Cli.run("check", "--format", "json", Checkout.write(scratch.resolve("checked.fabric"), text))
                .json()
                .findValuesAsText("rule");
    }
}
