package dev.heddle.dsl.ide;

import dev.heddle.capacity.Provision;
import dev.heddle.capacity.Subnet;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.QosProfile;
import dev.heddle.dsl.model.VirtualLane;
import dev.heddle.dsl.syntax.Places;
import dev.heddle.dsl.validation.Analyzer;
import dev.heddle.metric.Rates;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.qos.QosSchema;
import dev.heddle.rule.Site;
import dev.heddle.topology.Components;
import dev.heddle.topology.Distances;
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
final class Facts {
    /** A larger fabric is not laid for a hover. */
    private static final int MOST_PORTS = 1 << 20;

    private final Draft draft;
    private final Planner planner = new Planner(Set.of(Planner.Option.SKIP_LARGE_FABRICS));

    Facts(Draft draft) {
        this.draft = draft;
    }

    /** Its line, and the facts that the model is sound enough to give. */
    String about(Named named) {
        Stream<String> facts = Stream.empty();
        if (named instanceof Param param) {
            facts = Stream.ofNullable(ParamValues.of(draft).get(param.getName()))
                    .filter(value -> !(value instanceof Value.Invalid))
                    .map(value -> "Unless it is swept or set, it is `" + value + "`.");
        } else if (named instanceof Fabric fabric) {
            facts = installations(fabric::equals).flatMap(this::size);
        } else if (named.eContainer() instanceof QosProfile qos) {
            facts = installations(any -> true)
                    .filter(found -> !found.isLarge()
                            && found.fabric()
                                    .find(FabricSchema.QOS)
                                    .filter(used -> used.get(QosSchema.NAME).equals(qos.getName()))
                                    .isPresent())
                    .flatMap(found -> plan(found).flatMap(FabricPlan::subnet).stream()
                            .flatMap(subnet -> share(named, subnet).map(text -> "On `" + found.name() + "`, " + text)));
        }
        return Stream.concat(
                        Stream.of("```fabric\n" + Places.of(named).lineText().strip() + "\n```"), facts)
                .collect(Collectors.joining("\n\n"));
    }

    private Stream<Installation> installations(Predicate<Fabric> wanted) {
        return new Analyzer(draft.resource(), Map.of(), planner)
                .analyze(declaration -> declaration instanceof Fabric fabric && wanted.test(fabric)).fabrics().stream();
    }

    private Optional<FabricPlan> plan(Installation installation) {
        return Site.attempt(() -> planner.fabric(installation, Site.root()));
    }

    private Stream<String> size(Installation installation) {
        Topology topology = installation.topology();
        if (topology.switchPorts() > MOST_PORTS) {
            return Stream.of(format("About %,.0f switch ports.", topology.switchPorts()));
        }
        return Site.attempt(() -> topology.build(Site.root())).stream().map(network -> {
            String counts = format(
                    "%,d switches, %,d hosts and %,d links between switches.",
                    network.switches(), network.hosts(), network.switchLinks());
            if (installation.isLarge() || installation.awaitsSearch() || !new Components(network).joinsAllSwitches()) {
                return counts;
            }
            Distances distances = topology.distances(network);
            return counts + format(" Diameter %d, ASPL %.3f.", distances.diameter(), distances.aspl());
        });
    }

    private static Stream<String> share(Named named, Subnet subnet) {
        Provision provision = Provision.ofFullSize(subnet);
        return subnet.qos().levels().stream()
                .filter(level -> named.getName()
                        .equals(
                                named instanceof VirtualLane
                                        ? subnet.qos().lanes().get(level.lane()).name()
                                        : level.name()))
                .limit(1)
                .map(level -> format(
                        "while all lanes are saturated, the lane gets at least %.1f%% of a port, and %s.",
                        100 * provision.leastShare(level.lane()), Rates.format(provision.leastRate(level.lane()))));
    }

    private static String format(String pattern, Object... figures) {
        return String.format(Locale.ROOT, pattern, figures);
    }
}
