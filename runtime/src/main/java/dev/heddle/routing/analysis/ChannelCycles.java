package dev.heddle.routing.analysis;

import dev.heddle.routing.Channel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.interfaces.ShortestPathAlgorithm.SingleSourcePaths;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** Finds a witness in a graph of channels that wait for each other. */
public final class ChannelCycles {
    private ChannelCycles() {}

    /** A shortest cycle through the first channel that lies on any; empty if there is none. */
    public static List<Channel> find(Map<Channel, Set<Channel>> waitsFor) {
        Graph<Channel, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        waitsFor.forEach((from, targets) -> targets.forEach(to -> Graphs.addEdgeWithVertices(graph, from, to)));
        return new KosarajuStrongConnectivityInspector<>(graph)
                .stronglyConnectedSets().stream()
                        .filter(part ->
                                part.size() > 1 || part.stream().anyMatch(only -> graph.containsEdge(only, only)))
                        .flatMap(Set::stream)
                        .min(Comparator.comparingInt(Channel::port).thenComparingInt(Channel::number))
                        .map(start -> shortestThrough(start, graph))
                        .orElse(List.of());
    }

    private static List<Channel> shortestThrough(Channel start, Graph<Channel, DefaultEdge> graph) {
        SingleSourcePaths<Channel, DefaultEdge> paths = new BFSShortestPath<>(graph).getPaths(start);
        return Graphs.predecessorListOf(graph, start).stream()
                .map(paths::getPath)
                .filter(Objects::nonNull)
                .min(Comparator.comparingInt(GraphPath::getLength))
                .orElseThrow()
                .getVertexList();
    }
}
