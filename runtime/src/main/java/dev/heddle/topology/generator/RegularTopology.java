package dev.heddle.topology.generator;

import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.search.OrbitGraph;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** A topology in which every switch has the same hosts and the same degree. Host ports come first. */
public interface RegularTopology extends Topology {
    /** The links of such a graph, by switch and by the link's number at that switch. */
    record Links(int switches, int degree, IntBinaryOperator neighbour, IntBinaryOperator linkBack) {
        static Links of(OrbitGraph graph) {
            return new Links(graph.symmetry().switches(), graph.symmetry().degree(), graph::neighbour, graph::linkBack);
        }

        Network withHosts(int hosts) {
            Network.Builder builder = new Network.Builder(switches, switches * hosts, s -> hosts + degree);
            IntStream.range(0, switches * hosts).forEach(host -> builder.attach(host, host / hosts, host % hosts));
            for (int s = 0; s < switches; s++) {
                for (int link = 0; link < degree; link++) {
                    builder.lead(
                            builder.port(s, hosts + link),
                            builder.port(neighbour.applyAsInt(s, link), hosts + linkBack.applyAsInt(s, link)),
                            0,
                            Network.NONE);
                }
            }
            return builder.build();
        }
    }
}
