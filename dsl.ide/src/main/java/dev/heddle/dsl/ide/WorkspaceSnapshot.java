package dev.heddle.dsl.ide;

import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;

/** The files of a workspace at one moment, each read when it is first asked for. The texts of open ones go before the disk's. */
final class WorkspaceSnapshot {
    private final Map<Path, String> open;
    private final Map<Path, Optional<EditedFile>> byFile = new HashMap<>();
    private final ResourceSet resources;

    WorkspaceSnapshot(Map<Path, String> open) {
        this.open = open;
        resources =
                ModelLoader.withOpenFiles(HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), open);
    }

    /** Empty if it cannot be read. */
    Optional<EditedFile> get(Path file) {
        return byFile.computeIfAbsent(file.toAbsolutePath().normalize(), this::read);
    }

    private Optional<EditedFile> read(Path file) {
        try {
            String text = open.get(file);
            return Optional.of(new EditedFile(
                    this,
                    new SourceText(
                            file.toString(), text != null ? text : TextFiles.read(file, ModelLoader.MAX_BYTES))));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    XtextResource parse(Path file) {
        try {
            return ModelLoader.load(resources, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
