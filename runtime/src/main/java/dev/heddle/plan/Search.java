package dev.heddle.plan;

import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.graph.OrbitGraph;
import dev.heddle.layout.Layout;
import dev.heddle.layout.LayoutReader;
import dev.heddle.layout.Placement;
import dev.heddle.layout.PlacementSearch;
import dev.heddle.rule.Problem;
import dev.heddle.rule.Site;
import dev.heddle.topology.Network;
import dev.heddle.topology.Symmetric;
import dev.heddle.topology.Topology;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/**
 * One search for a graph, a placement or both. Studies that ask for the same share it.
 *
 * @param placed present if the placement is searched for
 */
public record Search(Optional<Symmetric> graph, Optional<Installation> placed) {
    /** The layout is its properties, with the placement stated. */
    record Finding(Optional<String> orbits, Optional<Value.Block> layout, List<Problem> problems) {}

    /** Empty if there is nothing to find. */
    public static Optional<Search> of(Installation installation) {
        return Optional.of(new Search(
                        installation.wantedGraph(),
                        installation.wantedPlacement().map(any -> installation)))
                .filter(any -> installation.awaitsSearch());
    }

    public static Optional<Search> of(Configuration configuration) {
        return Installation.of(configuration).flatMap(Search::of);
    }

    /** For what has been checked without errors. */
    Finding run(DoubleConsumer progress) {
        if (placed.isEmpty()) {
            return new Finding(
                    graph.map(wanted -> Symmetric.text(wanted.search(Optional.empty(), progress))),
                    Optional.empty(),
                    List.of());
        }
        Site root = Site.root();
        return Site.attempt(() -> place(placed.get(), Installation.layoutSite(root), progress))
                .orElseGet(() -> new Finding(Optional.empty(), Optional.empty(), root.problems()));
    }

    private Finding place(Installation installation, Site site, DoubleConsumer progress) {
        Topology topology = installation.topology();
        Network network = topology.build(site);
        double linkRate = installation
                .fabric()
                .get(FabricSchema.SETTINGS)
                .find(FabricSchema.STANDARD)
                .map(standard -> standard.speed().bytesPerPico(standard.width()))
                .orElse(Double.NaN);
        Placement.Optimised request = installation.wantedPlacement().orElseThrow();
        Layout start = new LayoutReader(installation.layout().orElseThrow(), topology, network, site).read();
        PlacementSearch search = new PlacementSearch(start, request, linkRate);
        Optional<OrbitGraph> found;
        if (request.mostAspl().isPresent()) {
            found = Optional.of(search.placeWith(graph.orElseThrow(), site, progress));
        } else {
            double before = graph.isPresent() ? 0.5 : 0;
            found = graph.map(wanted -> wanted.search(Optional.empty(), share -> progress.accept(share * before)));
            search.place(
                    found.map(links -> graph.orElseThrow().lay(links)).orElse(network),
                    share -> progress.accept(before + share * (1 - before)));
        }
        return new Finding(found.map(Symmetric::text), Optional.of(search.properties()), List.of());
    }
}
