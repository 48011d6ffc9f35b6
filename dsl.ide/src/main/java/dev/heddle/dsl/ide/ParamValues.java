package dev.heddle.dsl.ide;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.evaluation.Bindings;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.scoping.Imports;
import dev.heddle.dsl.syntax.ModelFiles;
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
    static Map<String, Value> of(Draft draft) {
        List<String> declared =
                draft.declarations("param").map(param -> param.place().text()).toList();
        XtextResource all = parse(declared.stream());
        if (all.getParseResult().hasSyntaxErrors()) {
            all = parse(declared.stream()
                    .filter(param -> !parse(Stream.of(param)).getParseResult().hasSyntaxErrors()));
        }
        Evaluator evaluator = new Evaluator(new Bindings(Map.of(), Map.of()), new SourceMap<>(), new Diagnostics());
        return Imports.of(all).all(Param.class).stream()
                .collect(Collectors.toMap(Param::getName, evaluator::valueOf, (first, second) -> first));
    }

    private static XtextResource parse(Stream<String> params) {
        return ModelFiles.parse(params.collect(Collectors.joining("\n")));
    }
}
