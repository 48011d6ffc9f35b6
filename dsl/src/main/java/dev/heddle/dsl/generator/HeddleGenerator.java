package dev.heddle.dsl.generator;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.dsl.validation.ModelAnalyzer;
import dev.heddle.plan.Planner;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.generator.AbstractGenerator;
import org.eclipse.xtext.generator.GeneratorContext;
import org.eclipse.xtext.generator.IFileSystemAccess2;
import org.eclipse.xtext.generator.IGeneratorContext;

/**
 * Writes one self-contained configuration for each run. Xtext's builders generate all models into one output folder, so
 * for them each model gets a folder of its own name there.
 */
public class HeddleGenerator extends AbstractGenerator {
    /** The runs that {@code heddle generate} has chosen with {@code --set} and {@code --study}, and already checked. */
    static final class ChosenRuns extends GeneratorContext {
        private final List<Configuration> runs;

        ChosenRuns(List<Configuration> runs) {
            this.runs = runs;
        }
    }

    @Override
    public void doGenerate(Resource model, IFileSystemAccess2 files, IGeneratorContext context) {
        if (context instanceof ChosenRuns chosen) {
            write(chosen.runs, "", files);
        } else {
            write(allRuns(model), model.getURI().trimFileExtension().lastSegment() + "/", files);
        }
    }

    /** A builder has validated the model, but some errors show only once its graphs have been searched for. */
    private static List<Configuration> allRuns(Resource model) {
        Planner planner = new Planner();
        ModelAnalysis analysis = ModelAnalysis.afterSearches(
                () -> new ModelAnalyzer(model, Map.of(), planner).analyze(any -> true),
                ModelAnalysis::networksOfStudies,
                planner.searchResults()::runAll);
        if (analysis.hasErrors()) {
            throw new IllegalArgumentException(analysis.diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .map(error -> error.place() + ": " + error.fullMessage())
                    .collect(Collectors.joining("\n")));
        }
        return analysis.configurations().stream()
                .flatMap(point -> point.runs().stream())
                .toList();
    }

    static void write(List<Configuration> runs, String folder, IFileSystemAccess2 files) {
        List<String> names = OutputNames.ofConfigurations(
                runs.stream().map(Configuration::study).toList());
        for (int i = 0; i < runs.size(); i++) {
            files.generateFile(folder + names.get(i), runs.get(i).toJson());
        }
    }
}
