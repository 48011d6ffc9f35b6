package dev.heddle.maven;

import dev.heddle.rule.Plural;
import dev.heddle.study.ParallelJobs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes one self-contained JSON configuration for each run. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
public final class GenerateMojo extends ModelsMojo {
    /** Each model gets a folder within it. */
    @Parameter(property = "heddle.configurations", defaultValue = "${project.build.directory}/heddle-configurations")
    private File configurations = new File("");

    @Override
    int work() throws IOException, InterruptedException {
        return forEachModel(
                new ParallelJobs(Runtime.getRuntime().availableProcessors(), new LoggedProgress(getLog())),
                (model, name) -> {
                    Path folder = configurations.toPath().resolve(name);
                    getLog().info(Plural.of(
                                    model.generate(Optional.empty(), folder).size(), "configuration") + " in "
                            + folder);
                    return 0;
                });
    }
}
