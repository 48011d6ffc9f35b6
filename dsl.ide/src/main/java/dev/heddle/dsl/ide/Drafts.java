package dev.heddle.dsl.ide;

import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelFiles;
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
final class Drafts {
    private final Map<Path, String> open;
    private final Map<Path, Optional<Draft>> byFile = new HashMap<>();
    private final ResourceSet resources;

    Drafts(Map<Path, String> open) {
        this.open = open;
        resources =
                ModelFiles.withOpenFiles(HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), open);
    }

    /** Empty if it cannot be read. */
    Optional<Draft> get(Path file) {
        return byFile.computeIfAbsent(file.toAbsolutePath().normalize(), this::read);
    }

    private Optional<Draft> read(Path file) {
        try {
            String text = open.get(file);
            return Optional.of(new Draft(
                    this,
                    new SourceText(file.toString(), text != null ? text : TextFiles.read(file, ModelFiles.MAX_BYTES))));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    XtextResource parse(Path file) {
        try {
            return ModelFiles.load(resources, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
