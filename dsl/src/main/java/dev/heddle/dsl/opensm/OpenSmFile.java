package dev.heddle.dsl.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.generator.Imported;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An opensm.conf, to check or to import. */
public final class OpenSmFile {
    private final Path file;
    private final Options options;

    public OpenSmFile(Path file) throws IOException {
        this.file = file;
        options = new Options(file);
    }

    /** The InfiniBand fabric that it is for, if known, tells the ports' sizes and the topology. */
    public List<Diagnostic> check(Optional<FabricPlan> fabric) {
        Diagnostics diagnostics = new Diagnostics();
        Ports ports = fabric.map(Ports::of).orElse(Ports.USUAL).under(options);
        new LineRules(options, ports, diagnostics).check();
        new QosRules(options, ports, diagnostics).check();
        new EngineRules(options, ports, fabric.map(FabricPlan::network), diagnostics).check();
        return diagnostics.sorted();
    }

    /** The model says what OpenSM would program with QoS on, so the file's mistakes are warnings here. */
    public Imported toModel() {
        Diagnostics diagnostics = new Diagnostics();
        check(Optional.empty())
                .forEach(found -> diagnostics.add(
                        new Diagnostic(found.rule(), Severity.WARNING, found.place(), found.message(), found.hint())));
        Optional<String> model = Site.attempt(() -> new QosImport(options, diagnostics).print(file));
        return new Imported(model, diagnostics.sorted());
    }
}
