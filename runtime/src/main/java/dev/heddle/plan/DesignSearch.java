package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.layout.DeviceSearch;
import dev.heddle.layout.PlacementSearch;
import dev.heddle.layout.RackLayout;
import dev.heddle.layout.RackPlacement;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.plan.layout.FloorReader;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.generator.SymmetricGraph;
import dev.heddle.topology.search.OrbitGraph;
import dev.heddle.value.Json;
import dev.heddle.value.Value;
import dev.heddle.value.ValueJson;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One search for a graph, a placement or both. Studies that ask for the same share it.
 *
 * @param placed present if the placement is searched for
 */
public record DesignSearch(Optional<SymmetricGraph> graph, Optional<NetworkSpec> placed) {
    /** The layout is its properties, with the placement stated. */
    record Found(Optional<String> orbits, Optional<Value.Block> layout, List<Problem> problems) {}

    /** Empty if there is nothing to find. */
    public static Optional<DesignSearch> of(NetworkSpec spec) {
        return Optional.of(new DesignSearch(
                        spec.wantedGraph(), spec.wantedPlacement().map(any -> spec)))
                .filter(any -> spec.awaitsSearch());
    }

    public static Optional<DesignSearch> of(Configuration configuration) {
        return NetworkSpec.of(configuration).flatMap(DesignSearch::of);
    }

    /** Of all that decides what the search finds. */
    public String hash() {
        return Configuration.hash(graph.map(SymmetricGraph::toString).orElse("")
                + placed.stream()
                        .flatMap(spec -> Stream.concat(
                                Stream.of(spec.fabric().block()),
                                spec.layout().stream()
                                        .flatMap(layout -> layout.block().fields().stream())
                                        .map(Value.Field::value)))
                        .map(part -> Json.write(ValueJson.toJson(part)))
                        .collect(Collectors.joining()));
    }

    /** For what has been checked without errors. */
    Found run(DoubleConsumer progress) {
        if (placed.isEmpty()) {
            return new Found(
                    graph.map(wanted -> SymmetricGraph.text(wanted.search(Optional.empty(), progress))),
                    Optional.empty(),
                    List.of());
        }
        ProblemSite root = ProblemSite.root();
        return ProblemSite.attempt(() -> place(placed.get(), root, progress))
                .orElseGet(() -> new Found(Optional.empty(), Optional.empty(), root.problems()));
    }

    private Found place(NetworkSpec spec, ProblemSite root, DoubleConsumer progress) {
        ProblemSite site = NetworkSpec.layoutSite(root);
        Settings layout = spec.layout().orElseThrow();
        RackPlacement.Optimised request = spec.wantedPlacement().orElseThrow();
        Function<Network, RackLayout> lay =
                links -> FloorReader.read(layout, spec.fabric(), links, Configuration.LAYOUT.in(root));
        double before = graph.isPresent() ? 0.5 : 0;
        DoubleConsumer ofPlacing = share -> progress.accept(before + share * (1 - before));
        Optional<OrbitGraph> found = graph.filter(any -> request.mostAspl().isEmpty())
                .map(wanted -> wanted.search(Optional.empty(), share -> progress.accept(share * before)));
        Network network = found.map(links -> graph.orElseThrow().lay(links))
                .orElseGet(() -> spec.topology().build(site));
        if (layout.has(FloorSchema.RACKS)) {
            return new Found(
                    found.map(SymmetricGraph::text),
                    Optional.of(new DeviceSearch(lay.apply(network), request).place(ofPlacing)),
                    List.of());
        }
        PlacementSearch search = new PlacementSearch(
                lay.apply(found.isPresent() ? spec.topology().build(site) : network), request);
        if (request.mostAspl().isPresent()) {
            found = Optional.of(search.placeWith(graph.orElseThrow(), site, progress));
        } else {
            search.place(network, ofPlacing);
        }
        return new Found(found.map(SymmetricGraph::text), Optional.of(search.properties()), List.of());
    }
}
