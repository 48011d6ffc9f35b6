package dev.heddle.engine;

import dev.heddle.metric.LevelPromise;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Routing;
import dev.heddle.throttle.FabricScale;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A fabric made ready for one experiment. Immutable: each run starts its own engine. */
public interface PreparedFabric {
    Network network();

    Routing routing();

    SourceContext sourceContext();

    FabricScale scale();

    /** The engine may use up to so many threads. Its results do not depend on that. */
    Engine start(RunState runState, int threads);

    /** Sets of traffics, by index, that are reported together under a prefix. */
    default Map<String, List<Integer>> groups() {
        return Map.of();
    }

    /** The number of the service level of a traffic, or of a job, which count on after the traffics. */
    default int levelNumber(int sender) {
        return Hop.ANY_LEVEL;
    }

    /** The traffics, by index, that may not send. */
    default Set<Integer> refused() {
        return Set.of();
    }

    /** One for each service level. */
    default List<LevelPromise> promises() {
        return List.of();
    }
}
