package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An opensm.conf, to check or to import. */
public final class OpenSmFile {
    private final Path file;
    private final OpenSmOptions options;

    public OpenSmFile(Path file) throws IOException {
        this.file = file;
        options = new OpenSmOptions(file);
    }

    /** The InfiniBand fabric that it is for, if known, tells the ports' sizes and the topology. */
    public List<Diagnostic> check(Optional<FabricPlan> fabric) {
        Diagnostics diagnostics = new Diagnostics();
        PortCapabilities ports =
                fabric.map(PortCapabilities::of).orElse(PortCapabilities.USUAL).under(options);
        new OptionLineRules(options, ports, diagnostics).check();
        new QosOptionRules(options, ports, diagnostics).check();
        new RoutingEngineRules(options, ports, fabric.map(FabricPlan::network), diagnostics).check();
        return diagnostics.sorted();
    }

    /** The model says what OpenSM would program with QoS on, so the file's mistakes are warnings here. */
    public ImportResult toModel() {
        Diagnostics diagnostics = new Diagnostics();
        check(Optional.empty())
                .forEach(found -> diagnostics.add(
                        new Diagnostic(found.rule(), Severity.WARNING, found.place(), found.message(), found.hint())));
        Optional<String> model = ProblemSite.attempt(() -> new QosImport(options, diagnostics).print(file));
        return new ImportResult(model, diagnostics.sorted());
    }
}
