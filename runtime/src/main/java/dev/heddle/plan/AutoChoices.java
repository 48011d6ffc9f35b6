package dev.heddle.plan;

import dev.heddle.configuration.FabricSchema;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.RackPlacement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What each {@code auto} of a study stood for, by the name of its property, written as a model would state it. */
final class AutoChoices {
    private AutoChoices() {}

    static Map<String, String> of(FabricPlan fabric, StudyPlan plan) {
        Map<String, String> choices = new LinkedHashMap<>();
        fabric.layout()
                .filter(layout -> !layout.hasNamedRacks()
                        && layout.properties.get(LayoutSchema.PLACEMENT) instanceof RackPlacement.Auto)
                .ifPresent(layout ->
                        choices.put(LayoutSchema.PLACEMENT.name(), RackPlacement.Auto.choice(layout.network())));
        if (plan instanceof ExperimentPlan experiment) {
            fabric.routingChoice(
                            experiment.preparedFabric(),
                            experiment
                                    .controls()
                                    .schedule()
                                    .filter(FaultSchedule::changesRoutes)
                                    .isPresent())
                    .ifPresent(routing -> choices.put(FabricSchema.ROUTING.name(), routing));
            if (experiment.preparedFabric() instanceof PacketFabric subnet
                    && subnet.qos().auto()) {
                choices.put(QosSchema.AUTO.name(), tables(subnet));
            }
        }
        return choices;
    }

    /** Those of time 0, before any reservation. Where they differ, each set is named by the ports that have it. */
    private static String tables(PacketFabric subnet) {
        Map<ArbitrationTables, List<Integer>> ports = subnet.network()
                .linkedPorts()
                .boxed()
                .collect(Collectors.groupingBy(subnet.tables()::apply, LinkedHashMap::new, Collectors.toList()));
        return ports.entrySet().stream()
                .map(set -> "{ high = %s  low = %s  high_limit = %d }"
                                .formatted(
                                        subnet.qos().format(set.getKey().high()),
                                        subnet.qos().format(set.getKey().low()),
                                        set.getKey().highLimit())
                        + (ports.size() == 1
                                ? ""
                                : " on "
                                        + subnet.network()
                                                .portName(set.getValue().get(0))
                                        + (set.getValue().size() == 1
                                                ? ""
                                                : " and " + (set.getValue().size() - 1) + " more")))
                .collect(Collectors.joining(", "));
    }
}
