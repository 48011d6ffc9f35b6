package dev.heddle.metric.job;

import dev.heddle.fault.FaultInjector;
import dev.heddle.routing.Routing;
import dev.heddle.routing.analysis.RouteExplorer;
import dev.heddle.routing.analysis.SplitRoute;
import dev.heddle.topology.Network;
import dev.heddle.workload.job.JobTally;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ports over which a job has sent its packets, found from its routes: an engine does not tell whose packets it moves. */
public final class JobPorts {
    private JobPorts() {}

    /** By the tables of the start, and by those of the present where faults have changed them. */
    public static IntStream of(JobTally tally, Routing routing, int level, Optional<FaultInjector> faults) {
        Network network = tally.job().ranks().cluster().network();
        List<RouteExplorer> tables = Stream.concat(
                        Stream.of(routing), faults.map(FaultInjector::presentTables).stream())
                .map(one -> new RouteExplorer(one, level))
                .toList();
        BitSet ports = new BitSet();
        tally.sources().forEach(source -> ports.set(network.endpointPort(source)));
        tally.destinations().forEach((from, destinations) -> {
            Set<Integer> switchesReached = new HashSet<>();
            destinations.stream().forEach(destination -> {
                ports.set(network.peer(network.endpointPort(destination)));
                if (switchesReached.add(network.switchOfEndpoint(destination)) || !routing.routesBySwitch()) {
                    tables.forEach(routes -> SplitRoute.follow(network, routes, from, destination, port -> 1)
                            .parts()
                            .keySet()
                            .forEach(ports::set));
                }
            });
        });
        return ports.stream();
    }
}
