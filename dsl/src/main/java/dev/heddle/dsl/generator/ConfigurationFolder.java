package dev.heddle.dsl.generator;

import dev.heddle.configuration.Configuration;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.xtext.generator.GeneratorDelegate;
import org.eclipse.xtext.generator.JavaIoFileSystemAccess;
import org.eclipse.xtext.resource.XtextResource;

/** The output folder of {@code heddle generate}. Each file appears whole or not at all. */
public final class ConfigurationFolder extends JavaIoFileSystemAccess {
    private final Path folder;
    private final List<Path> written = new ArrayList<>();

    private ConfigurationFolder(Path folder) {
        this.folder = folder;
    }

    /** Returns the files written. There is no model if the input was itself a configuration. */
    public static List<Path> generate(Optional<XtextResource> model, List<Configuration> runs, Path folder)
            throws IOException {
        List<String> studies = runs.stream().map(Configuration::study).toList();
        OutputNames.prepareFolder(folder, studies, OutputNames.ofConfigurations(studies));
        ConfigurationFolder files = new ConfigurationFolder(folder);
        model.ifPresentOrElse(
                resource -> resource.getResourceServiceProvider()
                        .get(GeneratorDelegate.class)
                        .generate(resource, files, new HeddleGenerator.ChosenRuns(runs)),
                () -> HeddleGenerator.write(runs, "", files));
        return files.written;
    }

    @Override
    public void generateFile(String name, String outputConfiguration, CharSequence contents) {
        try {
            TextFiles.replace(folder.resolve(name), contents.toString());
            written.add(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
