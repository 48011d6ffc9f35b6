package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.RackPlacement;
import dev.heddle.plan.layout.FloorReader;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.SymmetricGraph;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The parts of a configuration that decide a network's links and their delays.
 *
 * @param layout the one that the study is or names, without its name and its claims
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
                parts.find(Configuration.LAYOUT)
                        .map(study -> new Settings(new Value.Block(study.block().fields().stream()
                                .filter(field -> !field.key().equals(StudySchema.NAME.name())
                                        && !field.key().equals(StudySchema.EXPECTATIONS.name()))
                                .toList()))));
    }

    /** Empty for a queue. */
    public static Optional<NetworkSpec> of(Configuration configuration) {
        return Optional.of(configuration.settings())
                .filter(parts -> parts.has(Configuration.FABRIC))
                .map(NetworkSpec::of);
    }

    /** The same floor with each of its fabrics as the one under study, in their order. */
    public List<NetworkSpec> fromEachFabric() {
        Settings floor = layout.orElseThrow();
        List<Settings> all =
                new ArrayList<>(floor.find(StudySchema.OTHER_FABRICS).orElse(List.of()));
        all.add(floor.find(StudySchema.OWN_PLACE).orElse(0), fabric);
        return all.size() == 1
                ? List.of(this)
                : IntStream.range(0, all.size())
                        .mapToObj(own -> {
                            Value others = new Value.Sequence(IntStream.range(0, all.size())
                                    .filter(i -> i != own)
                                    .<Value>mapToObj(i -> all.get(i).block())
                                    .toList());
                            List<Value.Field> changed = List.of(
                                    StudySchema.OTHER_FABRICS.is(others), StudySchema.OWN_PLACE.is(Quantity.of(own)));
                            // A block is read by the first field of each name.
                            return new NetworkSpec(
                                    all.get(own),
                                    Optional.of(new Settings(new Value.Block(
                                            Stream.concat(changed.stream(), floor.block().fields().stream())
                                                    .toList()))));
                        })
                        .toList();
    }

    public String name() {
        return fabric.get(FabricSchema.NAME);
    }

    public Topology topology() {
        return FloorReader.topology(fabric);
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
        return layout.flatMap(stated ->
                stated.get(StudySchema.SETTINGS).get(LayoutSchema.PLACEMENT) instanceof RackPlacement.Optimised request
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
