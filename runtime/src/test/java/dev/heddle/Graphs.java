package dev.heddle;

import dev.heddle.topology.Network;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.FloydWarshallShortestPaths;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.Pseudograph;

/** JGraphT as the oracle for distances. */
public final class Graphs {
    private Graphs() {}

    public static IntBinaryOperator distances(Network network) {
        Graph<Integer, DefaultEdge> graph = new Pseudograph<>(DefaultEdge.class);
        IntStream.range(0, network.switches()).forEach(graph::addVertex);
        IntStream.range(0, network.switchPorts())
                .filter(port -> network.neighbour(port) != Network.NONE)
                .forEach(port -> graph.addEdge(network.switchOf(port), network.neighbour(port)));
        FloydWarshallShortestPaths<Integer, DefaultEdge> paths = new FloydWarshallShortestPaths<>(graph);
        return (from, to) -> (int) paths.getPathWeight(from, to);
    }
}
