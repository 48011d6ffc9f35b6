package dev.heddle.metric.job;

import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteExplorer;
import dev.heddle.routing.analysis.SplitRoute;
import dev.heddle.topology.Network;
import dev.heddle.workload.job.JobTally;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ports over which a job has sent its packets, found from its routes: an engine does not tell whose packets it moves. */
public final class JobPorts {
    private JobPorts() {}

    /** By the tables of the start, and by those of the present where faults have changed them. */
    public static IntStream of(JobTally tally, Routing routing, Optional<FaultInjector> faults) {
        Network network = tally.job().ranks().cluster().network();
        BitSet ports = new BitSet();
        tally.sources().forEach(source -> ports.set(network.endpointPort(source)));
        for (Routing tables : Stream.concat(Stream.of(routing), faults.map(FaultInjector::presentTables).stream())
                .toList()) {
            RouteExplorer routes = new RouteExplorer(tables);
            tally.destinations()
                    .forEach((from, destinations) -> destinations.stream().forEach(destination -> {
                        ports.set(network.peer(network.endpointPort(destination)));
                        SplitRoute.follow(network, routes, from, destination, port -> 1)
                                .parts()
                                .keySet()
                                .forEach(ports::set);
                    }));
        }
        return ports.stream();
    }
}
