package dev.heddle.routing.opensm;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The routing engines that Heddle computes as OpenSM does, each named as in {@code routing_engine}. */
public enum OpenSmEngine {
    MINHOP,
    UPDN,
    FTREE,
    SSSP;

    public static Optional<OpenSmEngine> named(String name) {
        return Stream.of(values())
                .filter(engine -> engine.toString().equals(name))
                .findFirst();
    }

    public Optional<FabricRefusal> refusal(SubnetGraph graph) {
        return switch (this) {
            case UPDN -> UpdnSearch.refusal(graph);
            case FTREE -> new FtreeConditions(graph).refusal();
            case MINHOP, SSSP -> Optional.empty();
        };
    }

    /** Whether its routes go up towards roots and then down, which can leave two connected switches without one. */
    public boolean hasRoots() {
        return this == UPDN || this == FTREE;
    }

    /** Only for a fabric that it does not refuse. minhop and updn keep those earlier entries that are still as short as any. */
    void route(SubnetGraph graph, SwitchTables tables, Optional<SwitchTables> earlier) {
        switch (this) {
            case MINHOP -> new MinhopRouter(graph, tables, earlier).route(MinhopRouter.shortestPaths(graph));
            case UPDN -> new MinhopRouter(graph, tables, earlier).route(new UpdnSearch(graph)::towards);
            case FTREE -> new FtreeRouter(graph, tables).route();
            case SSSP -> new SsspRouter(graph, tables).route();
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
