package dev.heddle.interop;

import dev.heddle.dsl.ModelFolders;
import dev.heddle.dsl.ModelInput;
import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.opensm.OpenSmFile;
import dev.heddle.interop.slurm.SlurmTopologyRules;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.plan.bandwidth.FailureRanking;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Checks files of any kind that Heddle reads.
 *
 * @param subnet the fabric that OpenSM's files are for, if that is known
 * @param assignments as {@code --set} takes them
 */
public record FileChecker(Optional<ModelInput> subnet, boolean eachLinkFailure, List<String> assignments) {
    /** Other programs have {@code .conf} files too, so in a folder the name must tell. */
    private static final Pattern OF_CLUSTER =
            Pattern.compile("(?i)(.*opensm.*|partitions.*|qos-policy.*|topology)\\.conf");
    /** The number of files leaves out those that Heddle does not read. */
    public record Result(List<Diagnostic> diagnostics, List<FailureRanking> rankings, int filesChecked) {}

    /** A folder stands for its models and for OpenSM's and Slurm's files. The findings of an imported file are listed once. */
    public Result check(List<Path> paths) throws IOException {
        List<Path> files = ModelFolders.expand(
                paths,
                file -> OF_CLUSTER.matcher(String.valueOf(file.getFileName())).matches());
        List<FileKind> kinds = files.stream().map(FileKind::of).toList();
        if (subnet.isPresent()
                && kinds.stream().allMatch(FileKind::isChecked)
                && kinds.stream().noneMatch(FileKind::isOfOpenSm)) {
            throw new UsageException("--on is for checking an opensm.conf, a partitions.conf or a qos-policy.conf", "");
        }
        Optional<FabricPlan> fabric = subnet.map(model -> model.subnet(Optional.empty(), Optional.empty()));
        Map<Path, List<String>> assigned = ModelFolders.assign(
                IntStream.range(0, files.size())
                        .filter(i -> kinds.get(i) == FileKind.MODEL)
                        .mapToObj(files::get)
                        .toList(),
                assignments);
        Map<String, Diagnostic> found = new LinkedHashMap<>();
        Set<FailureRanking> rankings = new LinkedHashSet<>();
        for (int i = 0; i < files.size(); i++) {
            Planner planner = new Planner(eachLinkFailure ? Set.of(Planner.Option.EACH_LINK_FAILURE) : Set.of());
            Path file = files.get(i);
            (kinds.get(i) == FileKind.MODEL
                            ? ModelInput.check(file, assigned.getOrDefault(file, List.of()), planner)
                            : check(file, kinds.get(i), OpenSmFiles.around(file, files, kinds), fabric))
                    .forEach(diagnostic -> found.putIfAbsent(diagnostic.place() + diagnostic.message(), diagnostic));
            rankings.addAll(planner.failureRankings());
        }
        return new Result(List.copyOf(found.values()), List.copyOf(rankings), (int)
                kinds.stream().filter(FileKind::isChecked).count());
    }

    private List<Diagnostic> check(Path file, FileKind kind, OpenSmFiles together, Optional<FabricPlan> fabric)
            throws IOException {
        return switch (kind) {
            case OPENSM_OPTIONS -> new OpenSmFile(file).check(fabric);
            case PARTITIONS, QOS_POLICY -> together.checkPolicy(file, kind, fabric);
            case SLURM_TOPOLOGY -> SlurmTopologyRules.check(file);
            default ->
                List.of(new Diagnostic(
                        Rule.UNREAD_FILE,
                        Severity.WARNING,
                        new SourceText(file.toString(), "").place(0, 0),
                        "this file holds " + kind.contents()
                                + ", which `check` does not read, so nothing in it was checked",
                        kind.advice(file)));
        };
    }
}
