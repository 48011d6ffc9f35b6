package dev.heddle.interop.measurement;

import com.google.common.collect.Lists;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.infiniband.link.LinkSpeed;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the output of a benchmark into a model of that measurement, with the hosts' properties fitted. */
public final class MeasurementImport {
    /** Hosts' clocks and the tools' rounding can make a link seem this much faster than it is. */
    private static final double SLACK = 1.02;

    private final Tool tool;
    private final ImportSettings settings;
    private final Diagnostics diagnostics = new Diagnostics();

    private MeasurementImport(Tool tool, ImportSettings settings) {
        this.tool = tool;
        this.settings = settings;
    }

    /** Each setting is {@code key=value}. */
    public static ImportResult of(Tool tool, Path file, List<String> settings) throws IOException {
        MeasurementImport reading = new MeasurementImport(tool, new ImportSettings(settings));
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, ModelLoader.MAX_BYTES));
        Optional<String> model = ProblemSite.attempt(() -> reading.model(source, String.valueOf(file.getFileName())));
        return new ImportResult(model, reading.diagnostics.sorted());
    }

    private String model(SourceText source, String name) {
        PastedTable table = table(source);
        Measurement measurement = tool.reader().read(table, settings);
        MeasurementModel model = new MeasurementModel(measurement, HostFit.of(measurement, link(measurement, table)));
        warnOfMisses(model, table);
        return model.text(
                name,
                settings.speed().isPresent()
                        ? ""
                        : "The output names no speed, so this one is a guess from the figures. Import with speed=... to state it.");
    }

    /** Of equally long tables it takes the last, since a client's output is pasted after its server's. */
    private PastedTable table(SourceText source) {
        List<PastedTable> tables = PastedTable.all(source, tool.reader().heading(), diagnostics);
        if (tables.isEmpty()) {
            throw diagnostics.reject(
                    Rule.BAD_MEASUREMENT,
                    source.place(0, 0),
                    "this file has no table of results",
                    "its rows must follow the line that begins `"
                            + tool.reader().exampleHeading() + "`");
        }
        return settings.table(tables.size())
                .map(number -> tables.get(number - 1))
                .orElseGet(() -> {
                    PastedTable longest = Collections.max(
                            Lists.reverse(tables),
                            Comparator.comparingInt(table -> table.rows().size()));
                    if (tables.size() > 1) {
                        longest.warn(
                                "the file has %d tables, and only table %d is imported"
                                        .formatted(tables.size(), tables.indexOf(longest) + 1),
                                "choose another with table=N");
                    }
                    return longest;
                });
    }

    /** Unless one is stated, the slowest that carries every sample. Small messages tell nothing, and get at least EDR. */
    private LinkRate link(Measurement measurement, PastedTable table) {
        List<Measurement.Sample> large = measurement.samples().stream()
                .filter(sample -> measurement.messageSize(sample.size()) >= HostFit.LARGE_MESSAGE)
                .toList();
        Stream<LinkRate> usual = Stream.of(LinkSpeed.values())
                .filter(speed -> speed != LinkSpeed.FDR10 && (!large.isEmpty() || speed.compareTo(LinkSpeed.EDR) >= 0))
                .map(speed -> new LinkRate(speed, 4));
        return settings.speed()
                .map(Stream::of)
                .orElse(usual)
                .filter(link -> measurement.samples().stream()
                        .allMatch(sample -> new ClosedForm(measurement, link, HostCosts.NONE).time(sample.size())
                                <= SLACK * measurement.time(sample)))
                .findFirst()
                .orElseThrow(() -> table.reject(
                        "these figures are faster than %s allow"
                                .formatted(settings.speed()
                                        .map(link -> "links of " + link)
                                        .orElse("any links")),
                        measurement.operation().isCollective()
                                ? "check speed= and rails=; a tree or a reduction in the switches also beats the model's ring, so measure with NCCL_ALGO=RING"
                                : "check the speed, and that the two ranks ran on different hosts"));
    }

    private static void warnOfMisses(MeasurementModel model, PastedTable table) {
        List<Measurement.Sample> all = model.measurement().samples();
        List<Measurement.Sample> missed = all.stream()
                .filter(sample -> Math.abs(model.miss(sample)) > MeasurementModel.USUAL_TOLERANCE)
                .toList();
        missed.stream()
                .max(Comparator.comparingDouble(sample -> Math.abs(model.miss(sample))))
                .ifPresent(worst -> table.warnOf(
                        worst,
                        "the model misses %d of the %d sizes by more than %d%%, and this one by %d%%"
                                .formatted(
                                        missed.size(),
                                        all.size(),
                                        MeasurementModel.USUAL_TOLERANCE,
                                        Math.round(Math.abs(model.miss(worst)))),
                        "their expectations have wider tolerances"));
    }
}
