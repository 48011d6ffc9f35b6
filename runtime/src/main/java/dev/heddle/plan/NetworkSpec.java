package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.RackPlacement;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Topology;
import dev.heddle.topology.WiredTopology;
import dev.heddle.topology.generator.SymmetricGraph;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The parts of a configuration that decide a network's links and their delays.
 *
 * @param layout the properties of the layout that the study is or names
 */
public record NetworkSpec(Settings fabric, Optional<Settings> layout) {
    private static final int MOST_PORTS_OF_SMALL = 10_000;
    private static final List<String> TOPOLOGY =
            List.of(Configuration.FABRIC.name(), FabricSchema.SETTINGS.name(), FabricSchema.TOPOLOGY.name());
    private static final List<String> LAYOUT = List.of(Configuration.LAYOUT.name(), StudySchema.SETTINGS.name());

    /** Of a configuration that has a fabric, or of what {@link Configuration#conformFabric} gave. */
    public static NetworkSpec of(Settings parts) {
        return new NetworkSpec(
                parts.get(Configuration.FABRIC),
                parts.find(Configuration.LAYOUT).map(study -> study.get(StudySchema.SETTINGS)));
    }

    /** Empty for a queue. */
    public static Optional<NetworkSpec> of(Configuration configuration) {
        return Optional.of(configuration.settings())
                .filter(parts -> parts.has(Configuration.FABRIC))
                .map(NetworkSpec::of);
    }

    public String name() {
        return fabric.get(FabricSchema.NAME);
    }

    public Topology topology() {
        return fabric.get(FabricSchema.SETTINGS)
                .find(FabricSchema.TOPOLOGY)
                .orElseGet(() -> new WiredTopology(fabric.get(WiredTopology.NODES), fabric.get(WiredTopology.CABLES)));
    }

    static ProblemSite layoutSite(ProblemSite root) {
        return StudySchema.SETTINGS.in(Configuration.LAYOUT.in(root));
    }

    Optional<SymmetricGraph> wantedGraph() {
        return topology() instanceof SymmetricGraph symmetric
                        && symmetric.orbits().isEmpty()
                ? Optional.of(symmetric)
                : Optional.empty();
    }

    Optional<RackPlacement.Optimised> wantedPlacement() {
        return layout.flatMap(
                properties -> properties.get(LayoutSchema.PLACEMENT) instanceof RackPlacement.Optimised request
                        ? Optional.of(request)
                        : Optional.empty());
    }

    /** Whether laying it and applying its rules takes longer than a person waits while typing. */
    public boolean isLarge() {
        return topology().switchPorts() > MOST_PORTS_OF_SMALL;
    }

    public boolean awaitsSearch() {
        return wantedGraph().isPresent() || wantedPlacement().isPresent();
    }

    /** A copy of a configuration that has the graph written in. */
    static Value.Block withOrbits(Value.Block parts, String orbits) {
        Value.Term call = (Value.Term) new Settings(parts)
                .get(Configuration.FABRIC)
                .get(FabricSchema.SETTINGS)
                .block()
                .find(FabricSchema.TOPOLOGY.name())
                .orElseThrow();
        List<Value.Field> arguments = Stream.concat(
                        call.named().stream(), Stream.of(SymmetricGraph.ORBITS.is(new Value.Text(orbits))))
                .toList();
        return parts.with(TOPOLOGY, new Value.Term(call.name(), List.of(), arguments));
    }

    static Value.Block withLayout(Value.Block parts, Value.Block properties) {
        return parts.with(LAYOUT, properties);
    }
}
