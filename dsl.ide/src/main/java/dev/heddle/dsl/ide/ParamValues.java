package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.evaluation.ParamBindings;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;

/** Evaluates params apart from the rest of their files, which may be long or broken. */
final class ParamValues {
    private ParamValues() {}

    /** By name. One that is unfinished is left out, and those that depend on it are invalid. */
    static Map<String, Value> of(EditedFile edited) {
        List<String> declared =
                edited.declarations("param").map(param -> param.place().text()).toList();
        XtextResource all = parse(declared.stream());
        if (all.getParseResult().hasSyntaxErrors()) {
            all = parse(declared.stream()
                    .filter(param -> !parse(Stream.of(param)).getParseResult().hasSyntaxErrors()));
        }
        Evaluator evaluator =
                new Evaluator(new ParamBindings(Map.of(), Map.of()), new SourceMap<>(), new Diagnostics());
        return ImportedModels.of(all).all(Param.class).stream()
                .collect(Collectors.toMap(Param::getName, evaluator::valueOf, (first, second) -> first));
    }

    private static XtextResource parse(Stream<String> params) {
        return ModelLoader.parse(params.collect(Collectors.joining("\n")));
    }
}
