package dev.heddle.interop;

import dev.heddle.dsl.UsageException;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.policy.ServedLevels;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.interop.opensm.OpenSmFile;
import dev.heddle.interop.opensm.policy.PolicyFiles;
import dev.heddle.plan.FabricPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The files of one subnet manager, which are read together: its options, its partitions and its QoS policy. */
record OpenSmFiles(Map<FileKind, Path> byKind) {
    private static final Map<String, FileKind> SETTINGS =
            Map.of("partitions", FileKind.PARTITIONS, "policy", FileKind.QOS_POLICY);

    /** Several files of one kind belong to several subnets. Of those, only one that is alone in the file's folder is taken. */
    static OpenSmFiles around(Path file, List<Path> files, List<FileKind> kinds) {
        Map<FileKind, Path> found = new EnumMap<>(FileKind.class);
        kinds.stream().distinct().filter(FileKind::isOfOpenSm).forEach(kind -> {
            List<Path> all = IntStream.range(0, files.size())
                    .filter(i -> kinds.get(i) == kind)
                    .mapToObj(files::get)
                    .toList();
            List<Path> near = all.stream()
                    .filter(other -> all.size() == 1 || Objects.equals(other.getParent(), file.getParent()))
                    .toList();
            if (near.size() == 1) {
                found.put(kind, near.get(0));
            }
        });
        return new OpenSmFiles(found);
    }

    /** The arguments of {@code import opensm}. */
    static OpenSmFiles of(Path file, List<String> settings) {
        FileKind first = FileKind.of(file);
        Map<FileKind, Path> files = new EnumMap<>(Map.of(first.isOfOpenSm() ? first : FileKind.OPENSM_OPTIONS, file));
        for (String setting : settings) {
            String[] sides = setting.split("=", 2);
            FileKind kind = SETTINGS.get(sides[0]);
            if (kind == null || sides.length == 1 || sides[1].isEmpty()) {
                throw new UsageException("the settings of OpenSM's files are partitions=FILE and policy=FILE", "");
            }
            if (files.putIfAbsent(kind, Path.of(sides[1])) != null) {
                throw new UsageException("two files are given for " + kind.contents(), "");
            }
        }
        return new OpenSmFiles(files);
    }

    private Optional<Path> find(FileKind kind) {
        return Optional.ofNullable(byKind.get(kind));
    }

    /** The levels that are served are those of the options or, without these, of the fabric's qos. */
    List<Diagnostic> checkPolicy(Path file, FileKind kind, Optional<FabricPlan> fabric) throws IOException {
        Optional<Path> options = find(FileKind.OPENSM_OPTIONS);
        ServedLevels levels = options.isPresent()
                ? new OpenSmFile(options.get()).servedLevels(fabric)
                : fabric.flatMap(FabricPlan::subnet)
                        .map(Subnet::qos)
                        .filter(qos -> !qos.equals(Qos.NONE))
                        .map(ServedLevels::of)
                        .orElse(ServedLevels.ANY);
        return new PolicyFiles(
                        kind == FileKind.PARTITIONS ? Optional.of(file) : find(FileKind.PARTITIONS),
                        kind == FileKind.QOS_POLICY ? Optional.of(file) : find(FileKind.QOS_POLICY))
                .check(levels, fabric);
    }

    /** There is no model unless each file gives its part. */
    ImportResult toModel() throws IOException {
        List<ImportResult> parts = new ArrayList<>();
        Optional<Path> options = find(FileKind.OPENSM_OPTIONS);
        if (options.isPresent()) {
            parts.add(new OpenSmFile(options.get()).toModel());
        }
        if (byKind.size() > parts.size()) {
            parts.add(new PolicyFiles(find(FileKind.PARTITIONS), find(FileKind.QOS_POLICY)).toModel());
        }
        List<String> models =
                parts.stream().flatMap(part -> part.model().stream()).toList();
        return new ImportResult(
                Optional.of(String.join("\n", models)).filter(any -> models.size() == parts.size()),
                parts.stream().flatMap(part -> part.diagnostics().stream()).toList());
    }
}
