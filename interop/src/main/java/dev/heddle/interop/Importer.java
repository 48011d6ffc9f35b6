package dev.heddle.interop;

import dev.heddle.dsl.UsageException;
import dev.heddle.interop.booksim.BookSimImport;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.interop.graph.GraphImport;
import dev.heddle.interop.ibnetdiscover.IbnetdiscoverImport;
import dev.heddle.interop.measurement.MeasurementImport;
import dev.heddle.interop.measurement.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The kinds of file that {@code heddle import} turns into a model. A new importer is one entry here. */
public enum Importer {
    BOOKSIM,
    IBNETDISCOVER,
    OPENSM,
    EDGES,
    DIMACS,
    PERFTEST,
    OSU,
    NCCL_TESTS;

    private static final String MACHINES = "hosts=machines";

    /** Each setting is {@code key=value}. */
    public ImportResult read(Path file, List<String> settings) throws IOException {
        return switch (this) {
            case BOOKSIM -> BookSimImport.of(file, settings);
            case IBNETDISCOVER ->
                IbnetdiscoverImport.of(
                        file,
                        only(
                                settings.stream()
                                        .filter(setting -> !setting.equals(MACHINES))
                                        .toList(),
                                "tables=(.+)",
                                "the settings of a dump are tables=FILE and " + MACHINES),
                        settings.contains(MACHINES));
            case OPENSM -> OpenSmFiles.of(file, settings).toModel();
            case EDGES -> GraphImport.of(GraphImport.Format.EDGES, file, hostsPerSwitch(settings));
            case DIMACS -> GraphImport.of(GraphImport.Format.DIMACS, file, hostsPerSwitch(settings));
            case PERFTEST -> MeasurementImport.of(Tool.PERFTEST, file, settings);
            case OSU -> MeasurementImport.of(Tool.OSU, file, settings);
            case NCCL_TESTS -> MeasurementImport.of(Tool.NCCL_TESTS, file, settings);
        };
    }

    private static Optional<Integer> hostsPerSwitch(List<String> settings) {
        return only(settings, "hosts=(\\d{1,3})", "the only setting of a graph is hosts=N, from 0 to 999")
                .map(Integer::valueOf);
    }

    /** The value of the one setting that may be given. */
    private static Optional<String> only(List<String> settings, String form, String otherwise) {
        if (settings.size() > 1 || !settings.stream().allMatch(setting -> setting.matches(form))) {
            throw new UsageException(otherwise, "");
        }
        return settings.stream()
                .map(setting -> setting.replaceFirst(form, "$1"))
                .findFirst();
    }
}
