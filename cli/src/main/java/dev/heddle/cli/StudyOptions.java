package dev.heddle.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which runs a command is about. */
final class StudyOptions {
    @Mixin
    private ModelOptions model = new ModelOptions();

    @Option(names = "--study", paramLabel = "NAME", description = "Only this study.")
    private @Nullable String study;

    ModelOptions model() {
        return model;
    }

    Optional<String> study() {
        return Optional.ofNullable(study);
    }
}
