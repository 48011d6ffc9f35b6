package dev.heddle.routing.opensm;

import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * OpenSM's choice of an engine for a network: the first of its list that accepts the fabric, or else minhop. If the
 * network is in parts, each is routed as by a manager of its own, and the part with the most endpoints stands for all.
 */
public final class SubnetSweep {
    private final Network network;
    private final List<Part> parts;

    /** The refusals are those of the engines before the one in force. */
    private record Part(
            SubnetGraph graph, OpenSmEngine engine, List<Map.Entry<OpenSmEngine, FabricRefusal>> refusals) {}

    public SubnetSweep(Network network, List<OpenSmEngine> engines, ManagerOptions options) {
        this.network = network;
        parts = SubnetGraph.partsOf(network, options).stream()
                .map(graph -> choose(graph, engines))
                .toList();
    }

    private static Part choose(SubnetGraph graph, List<OpenSmEngine> engines) {
        List<Map.Entry<OpenSmEngine, FabricRefusal>> refusals = new ArrayList<>();
        for (OpenSmEngine engine : engines) {
            Optional<FabricRefusal> refusal = engine.refusal(graph);
            if (refusal.isEmpty()) {
                return new Part(graph, engine, refusals);
            }
            refusals.add(Map.entry(engine, refusal.get()));
        }
        return new Part(graph, OpenSmEngine.MINHOP, refusals);
    }

    public OpenSmEngine engine() {
        return parts.stream().findFirst().map(Part::engine).orElse(OpenSmEngine.MINHOP);
    }

    /** Of the engines that were tried before {@link #engine}. */
    public List<Map.Entry<OpenSmEngine, FabricRefusal>> refusals() {
        return parts.stream().findFirst().map(Part::refusals).orElse(List.of());
    }

    /** Whether the tables can lack a route between two connected endpoints. */
    public boolean canMissRoutes() {
        return parts.stream().anyMatch(part -> part.engine().hasRoots());
    }

    /** See {@link FtreeConditions#cablesBetweenLeaves}; empty unless ftree routes. */
    public Optional<String> unsafeCables() {
        return engine() == OpenSmEngine.FTREE
                ? new FtreeConditions(parts.get(0).graph()).cablesBetweenLeaves()
                : Optional.empty();
    }

    /**
     * The tables that this sweep programs.
     *
     * @param earlier what the switches held before links were lost
     * @param listsSwitches whether the switches are destinations too
     */
    public SwitchTables tables(Optional<SwitchTables> earlier, boolean listsSwitches) {
        SwitchTables tables = new SwitchTables(network, listsSwitches);
        parts.forEach(part -> part.engine().route(part.graph(), tables, earlier));
        return tables;
    }
}
