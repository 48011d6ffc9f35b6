package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.infiniband.policy.ServedLevels;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.interop.opensm.congestion.CongestionControlImport;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An opensm.conf, to check or to import. */
public final class OpenSmFile {
    private final Path file;
    private final OpenSmOptions options;

    public OpenSmFile(Path file) throws IOException {
        this.file = file;
        options = new OpenSmOptions(file);
    }

    /**
     * Causes come first: lines that are lost or misread, then faulty lists, then what the options do together.
     *
     * @param fabric the InfiniBand fabric that the file is for, which tells the ports' sizes and the topology
     */
    public List<Diagnostic> check(Optional<FabricPlan> fabric) {
        PortCapabilities hardware = fabric.map(PortCapabilities::of).orElse(PortCapabilities.USUAL);
        Findings lines = new Findings();
        new OptionLineRules(options, lines).check();
        new OptionValueRules(options, hardware, lines).check();
        Findings lists = new Findings();
        QosListRules.check(options, hardware, lists);
        Findings effects = new Findings();
        new QosOptionRules(options, hardware, effects).check();
        new RoutingEngineRules(options, fabric, new GuidFiles(options, file, effects), effects).check();
        new EngineLaneRules(options, hardware, effects).check();
        return Stream.of(lines, lists, effects)
                .flatMap(group -> group.sorted().stream())
                .toList();
    }

    /** The levels that a path can have under these options. Without QoS, OpenSM gives every path level 0. */
    public ServedLevels servedLevels(Optional<FabricPlan> fabric) {
        if (!options.isQosOn()) {
            return new ServedLevels(Set.of(0), Map.of(), file.getFileName() + " does not turn QoS on");
        }
        PortCapabilities hardware = fabric.map(PortCapabilities::of).orElse(PortCapabilities.USUAL);
        Set<Integer> served = new TreeSet<>(ServedLevels.ANY.numbers());
        for (PortKind kind : List.of(PortKind.ADAPTER, PortKind.SWITCH)) {
            PortQosSettings settings = PortQosSettings.of(options, kind, hardware);
            served.removeIf(level -> !settings.carries(level, hardware.under(options, kind)));
        }
        return new ServedLevels(served, Map.of(), file.getFileName() + " discards it or gives its lane no weight");
    }

    /** The model says what OpenSM would program with QoS on, so the file's mistakes are warnings here. */
    public ImportResult toModel() {
        Diagnostics diagnostics = new Diagnostics();
        List<String> params = Stream.of(
                        new EngineImport(options, diagnostics).print(file),
                        new CongestionControlImport(options, diagnostics).print(file))
                .flatMap(Optional::stream)
                .toList();
        Optional<String> model = ProblemSite.attempt(() -> {
            Stream<String> qos = params.isEmpty() || options.hasQos()
                    ? Stream.of(new QosImport(options, diagnostics).print(file))
                    : Stream.empty();
            return Stream.concat(qos, params.stream()).collect(Collectors.joining("\n"));
        });
        Stream<Diagnostic> mistakes = check(Optional.empty()).stream()
                .map(found ->
                        new Diagnostic(found.rule(), Severity.WARNING, found.place(), found.message(), found.hint()));
        return new ImportResult(
                model, Stream.concat(mistakes, diagnostics.sorted().stream()).toList());
    }
}
