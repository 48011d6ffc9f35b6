package dev.heddle.dsl.ide;

import dev.heddle.diagram.Diagram;
import dev.heddle.diagram.FabricDiagram;
import dev.heddle.diagram.FloorDiagram;
import dev.heddle.diagram.LinkColours;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.FloorLayout;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.dsl.validation.ModelAnalyzer;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A drawing of the declaration at the caret: a layout's floor, or the fabric that the declaration is or is on.
 *
 * @param sources for each node of the diagram, the text that declares it
 * @param message why there is no diagram
 */
public record Preview(Optional<Diagram> diagram, List<SourceLocation> sources, String message) {
    private static Preview none(String message) {
        return new Preview(Optional.empty(), List.of(), message);
    }

    /** It lays the fabric, so call it away from an editor's own thread. It never searches. */
    public static Preview of(Path file, Map<Path, String> open, int offset) {
        EditedFile edited = EditedFile.of(file, open);
        Optional<Statement> near = edited.root().body().stream()
                .filter(statement -> statement.first().start() <= offset)
                .reduce((earlier, later) -> later);
        return near.filter(statement -> statement.keyword().equals("layout"))
                .or(() -> near.flatMap(edited::fabricOf))
                .or(() -> edited.declarations("fabric").findFirst())
                .map(declaration -> of(edited, declaration))
                .orElse(none("This model has no fabric."));
    }

    private static Preview of(EditedFile edited, Statement declaration) {
        String name = declaration.name().map(Token::text).orElse("");
        boolean isLayout = declaration.keyword().equals("layout");
        Planner planner = new Planner(Set.of(Planner.Option.SKIP_RULES));
        ModelAnalysis analysis = new ModelAnalyzer(edited.resource(), Map.of(), planner)
                .analyze(other -> name.equals(other.getName())
                        && (isLayout ? other instanceof FloorLayout : other instanceof Fabric));
        Optional<NetworkSpec> spec =
                (isLayout ? analysis.networksOfStudies() : analysis.fabrics().stream()).findFirst();
        if (spec.isEmpty()) {
            return none(analysis.diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .map(error -> "Line " + error.place().line() + ": " + error.message())
                    .findFirst()
                    .orElse("There is nothing to draw."));
        }
        if (spec.get().awaitsSearch()) {
            return none("`" + name + "` has to be searched for, which `heddle export svg` does.");
        }
        ProblemSite site = ProblemSite.root();
        return ProblemSite.attempt(() -> planner.fabric(spec.get(), site))
                .map(fabric -> isLayout
                        ? FloorDiagram.of(name, fabric.layout().orElseThrow())
                        : FabricDiagram.of(name, fabric, LinkColours.byRate(fabric)))
                .map(diagram -> new Preview(
                        Optional.of(diagram),
                        diagram.nodes().stream()
                                .map(node -> source(edited, declaration, node.declared()))
                                .toList(),
                        ""))
                .orElseGet(() -> none(site.problems().get(0).message()));
    }

    /** The name of a switch, host or rack; for a generated one, the setting that makes it. */
    private static SourceLocation source(EditedFile edited, Statement declaration, String declared) {
        List<Statement> holders = declaration.keyword().equals("layout")
                ? List.of(declaration)
                : edited.fabricsOf(declaration).toList();
        return holders.stream()
                .flatMap(holder -> Stream.of("switch", "host", "rack").flatMap(holder::all))
                .flatMap(node -> node.name().stream())
                .filter(name -> name.is(declared))
                .map(Token::place)
                .findFirst()
                .or(() -> holders.stream()
                        .flatMap(holder -> holder.setting("topology").stream())
                        .map(Statement::place)
                        .findFirst())
                .orElse(declaration.first().place());
    }
}
