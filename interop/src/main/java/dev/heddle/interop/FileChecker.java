package dev.heddle.interop;

import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.interop.opensm.OpenSmFile;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks files of any kind that Heddle reads.
 *
 * @param subnet the fabric that an opensm.conf is for, if that is known
 */
public record FileChecker(Optional<ModelInput> subnet, boolean eachLinkFailure) {
    /** A file that several others import is checked with each, but its findings are listed once. */
    public List<Diagnostic> check(List<Path> files) throws IOException {
        if (subnet.isPresent() && files.stream().noneMatch(file -> FileKind.of(file) == FileKind.OPENSM_OPTIONS)) {
            throw new UsageException("--on is for checking an opensm.conf", "");
        }
        Optional<FabricPlan> fabric = subnet.map(model -> model.subnet(Optional.empty()));
        Map<String, Diagnostic> found = new LinkedHashMap<>();
        for (Path file : files) {
            check(file, fabric)
                    .forEach(diagnostic -> found.putIfAbsent(diagnostic.place() + diagnostic.message(), diagnostic));
        }
        return List.copyOf(found.values());
    }

    private List<Diagnostic> check(Path file, Optional<FabricPlan> fabric) throws IOException {
        return switch (FileKind.of(file)) {
            case MODEL ->
                ModelInput.check(
                        file, new Planner(eachLinkFailure ? Set.of(Planner.Option.EACH_LINK_FAILURE) : Set.of()));
            case OPENSM_OPTIONS -> new OpenSmFile(file).check(fabric);
        };
    }
}
