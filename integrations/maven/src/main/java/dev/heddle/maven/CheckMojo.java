package dev.heddle.maven;

import dev.heddle.interop.FileChecker;
import dev.heddle.rule.Plural;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Makes every static check on the models, and on OpenSM's and Slurm's files among them. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class CheckMojo extends ModelsMojo {
    /** Whether a warning fails the build too. */
    @Parameter(property = "heddle.failOnWarning")
    private boolean failOnWarning;

    @Override
    int work() throws IOException {
        FileChecker.Result result = new FileChecker(Optional.empty(), false, assignments()).check(List.of(models()));
        result.diagnostics().forEach(this::log);
        getLog().info(Plural.of(result.filesChecked(), "file") + " checked");
        // A check that read no file must not pass.
        return result.filesChecked() == 0
                ? 1
                : (int) result.diagnostics().stream()
                        .filter(finding -> finding.isError() || failOnWarning)
                        .count();
    }
}
