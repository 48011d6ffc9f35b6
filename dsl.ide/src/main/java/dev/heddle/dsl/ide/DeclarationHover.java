package dev.heddle.dsl.ide;

import dev.heddle.catalog.DataRates;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.VirtualLane;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.dsl.validation.ModelAnalyzer;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.topology.Topology;
import dev.heddle.value.Value;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What follows from a declaration: a param's value, a fabric's size, a lane's real share. It never searches. */
final class DeclarationHover {
    /** A larger fabric is not laid for a hover. */
    private static final int MOST_PORTS = 1 << 20;

    private final EditedFile edited;
    private final Planner planner = new Planner(Set.of(Planner.Option.SKIP_LARGE_FABRICS));

    DeclarationHover(EditedFile edited) {
        this.edited = edited;
    }

    /** Its line, and the facts that the model is sound enough to give. */
    String about(Named named) {
        Stream<String> facts = Stream.empty();
        if (named instanceof Param param) {
            facts = Stream.ofNullable(ParamValues.of(edited).get(param.getName()))
                    .filter(value -> !(value instanceof Value.Invalid))
                    .map(value -> "Unless it is swept or set, it is `" + value + "`.");
        } else if (named instanceof Fabric fabric) {
            facts = specs(fabric::equals).flatMap(this::size);
        } else if (named.eContainer() instanceof QosProfile qos) {
            facts = specs(any -> true)
                    .filter(found -> !found.isLarge()
                            && found.fabric()
                                    .find(FabricSchema.QOS)
                                    .filter(used -> used.get(QosSchema.NAME).equals(qos.getName()))
                                    .isPresent())
                    .flatMap(found -> plan(found).flatMap(FabricPlan::subnet).stream()
                            .flatMap(subnet -> share(named, subnet).map(text -> "On `" + found.name() + "`, " + text)));
        }
        return Stream.concat(
                        Stream.of("```fabric\n"
                                + ModelLocations.of(named).lineText().strip() + "\n```"),
                        facts)
                .collect(Collectors.joining("\n\n"));
    }

    private Stream<NetworkSpec> specs(Predicate<Fabric> wanted) {
        return new ModelAnalyzer(edited.resource(), Map.of(), planner)
                .analyze(declaration -> declaration instanceof Fabric fabric && wanted.test(fabric)).fabrics().stream();
    }

    private Optional<FabricPlan> plan(NetworkSpec spec) {
        return ProblemSite.attempt(() -> planner.fabric(spec, ProblemSite.root()));
    }

    private Stream<String> size(NetworkSpec spec) {
        Topology topology = spec.topology();
        if (topology.switchPorts() > MOST_PORTS) {
            return Stream.of(format("About %,.0f switch ports.", topology.switchPorts()));
        }
        return ProblemSite.attempt(() -> topology.build(ProblemSite.root())).stream()
                .map(network -> {
                    String counts = format(
                            "%,d switches, %,d hosts%s and %,d links between switches.",
                            network.switches(),
                            network.hosts(),
                            network.endpoints() == network.hosts()
                                    ? ""
                                    : format(" with %,d endpoints", network.hostLinks()),
                            network.switchLinks());
                    if (spec.isLarge() || spec.awaitsSearch() || !new ConnectedComponents(network).joinsAllSwitches()) {
                        return counts;
                    }
                    SwitchDistances distances = topology.distances(network);
                    return counts + format(" Diameter %d, ASPL %.3f.", distances.diameter(), distances.aspl());
                });
    }

    private static Stream<String> share(Named named, Subnet subnet) {
        SubnetTables subnetTables = SubnetTables.ofFullSize(subnet);
        return subnet.qos().levels().stream()
                .filter(level -> named.getName()
                        .equals(
                                named instanceof VirtualLane
                                        ? subnet.qos().lanes().get(level.lane()).name()
                                        : level.name()))
                .limit(1)
                .map(level -> format(
                        "while all lanes are saturated, the lane gets at least %.1f%% of a port, and %s.",
                        100 * subnetTables.leastShare(level.lane()),
                        DataRates.format(subnetTables.leastRate(level.lane()))));
    }

    private static String format(String pattern, Object... figures) {
        return String.format(Locale.ROOT, pattern, figures);
    }
}
