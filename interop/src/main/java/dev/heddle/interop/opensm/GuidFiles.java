package dev.heddle.interop.opensm;

import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Rule;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the files of GUIDs that options such as {@code root_guid_file} name, and finds their nodes in a model. */
final class GuidFiles {
    private static final int MAX_BYTES = 16 << 20;

    private final OpenSmOptions options;
    private final Path optionsFile;
    private final Findings findings;

    GuidFiles(OpenSmOptions options, Path optionsFile, Findings findings) {
        this.options = options;
        this.optionsFile = optionsFile;
        this.findings = findings;
    }

    /** The nodes that a key's file names, and none if the key is unset. Empty, after a finding, if that cannot be told. */
    Optional<Set<Integer>> nodes(String key, FabricPlan fabric) {
        Optional<OptionLine> option = options.find(key);
        return option.isEmpty()
                ? Optional.of(Set.of())
                : read(option.get()).flatMap(guids -> match(option.get(), guids, fabric));
    }

    private Optional<Set<Integer>> match(OptionLine option, Set<Long> guids, FabricPlan fabric) {
        NodeIdentities identities = fabric.identities();
        int nodes = fabric.network().nodes();
        Set<Integer> named = IntStream.range(0, nodes)
                .filter(node -> guids.contains(identities.guid(node)))
                .boxed()
                .collect(Collectors.toSet());
        if (guids.isEmpty() && !option.name().equals("root_guid_file")) {
            findings.report(
                    Rule.ENGINE_FALLBACK,
                    option.place(),
                    "this file names no port, so `ftree` gives up",
                    "name some, or remove this line");
            return Optional.empty();
        }
        if (named.isEmpty()
                && !guids.isEmpty()
                && IntStream.range(0, nodes)
                        .allMatch(node -> identities.statedGuid(node).isEmpty())) {
            return unchecked(
                    option, "the model states no GUIDs", "give its nodes a `guid`, or import it from `ibnetdiscover`");
        }
        return Optional.of(named);
    }

    /** Each line holds a number, which a comment or a name may follow. OpenSM gives the file up at any other line. */
    Optional<Set<Long>> read(OptionLine option) {
        List<String> words;
        try {
            words = TextFiles.readWithMark(locate(option.text()), MAX_BYTES)
                    .lines()
                    .map(line -> line.stripLeading().split("[\\s#]", 2)[0])
                    .toList();
        } catch (IOException | InvalidPathException unreadable) {
            return unchecked(
                    option, "this file cannot be read here", "put a copy of it beside " + optionsFile.getFileName());
        }
        List<Integer> faulty = IntStream.range(0, words.size())
                .filter(i -> !words.get(i).isEmpty()
                        && (words.get(i).length() > OptionLine.MAX_BYTES || !OpenSmNumbers.isNumber(words.get(i))))
                .mapToObj(i -> i + 1)
                .toList();
        if (!faulty.isEmpty()) {
            findings.report(
                    Rule.MISREAD_OPTION,
                    option.place(),
                    "OpenSM gives this file up, since no GUID stands on its " + QosOptionRules.named("line", faulty),
                    "write one GUID on each line, with `0x` before it");
            return Optional.empty();
        }
        return Optional.of(words.stream()
                .flatMap(word -> OpenSmNumbers.leading(word).stream())
                .map(BigInteger::longValue)
                .collect(Collectors.toSet()));
    }

    /** The path is one on OpenSM's machine, so a file of its name beside the options stands in for it. */
    private Path locate(String path) throws IOException {
        return Stream.of(path, path.substring(path.lastIndexOf('/') + 1))
                .map(optionsFile::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new NoSuchFileException(path));
    }

    private <T> Optional<T> unchecked(OptionLine option, String reason, String hint) {
        findings.warn(
                Rule.ENGINE_FALLBACK,
                option.place(),
                reason + ", so Heddle cannot tell whether the engine accepts the fabric",
                hint);
        return Optional.empty();
    }
}
