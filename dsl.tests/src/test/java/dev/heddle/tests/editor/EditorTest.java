package dev.heddle.tests.editor;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.LspClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server without a folder, and a file that is not on disk. */
public abstract class EditorTest {
    @TempDir
    public Path scratch;

    public LspClient editor;

    @BeforeEach
    void start() throws IOException {
        editor = new LspClient(Optional.empty());
    }

    @AfterEach
    void stop() {
        editor.close();
    }

    public LspClient open(String marked) {
        return editor.open(scratch.resolve("a model.fabric"), marked);
    }

    public static String example(String name) throws IOException {
        return Files.readString(Checkout.example(name));
    }

    /** The rules that {@code check} finds broken. */
    public List<String> findings(String text) {
        return Cli.run("check", "--format", "json", Checkout.write(scratch.resolve("checked.fabric"), text))
                .json()
                .findValuesAsText("rule");
    }
}
