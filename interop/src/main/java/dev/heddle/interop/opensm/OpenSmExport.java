package dev.heddle.interop.opensm;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.PortArbitration;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.interop.common.FabricExport;
import dev.heddle.interop.opensm.congestion.CongestionControlExport;
import dev.heddle.interop.opensm.policy.PolicyExport;
import dev.heddle.plan.FabricPlan;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.throttle.CongestionControl;
import dev.heddle.throttle.Throttle;
import dev.heddle.throttle.ThrottleCatalog;
import dev.heddle.topology.Network;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the QoS options, the routing engines and the congestion control of a fabric. The options can tell adapters from switches, but no port from another. */
public final class OpenSmExport implements FabricExport {
    static final String ROOTS_FILE = "root_guids.conf";

    private final CongestionControlExport congestionControl = new CongestionControlExport();

    @Override
    public String fileName() {
        return "opensm.conf";
    }

    @Override
    public void check(FabricPlan fabric, ProblemSite site) {
        Subnet subnet = fabric.subnet().orElseThrow();
        Qos qos = subnet.qos();
        ProblemSite qosSite = FabricSchema.QOS.in(site);
        for (int i = 0; i < qos.lanes().size(); i++) {
            Qos.Lane lane = qos.lanes().get(i);
            if (lane.shared() || lane.threshold().borrows()) {
                QosSchema.LANES
                        .in(qosSite)
                        .at(i)
                        .report(
                                Rule.NOT_EXPORTED,
                                (lane.shared()
                                                ? "the shared lane `%s` is left out, with its weights"
                                                : "the threshold on `%s` is left out")
                                        .formatted(lane.name()),
                                "real ports do not borrow lanes");
            }
        }
        if (subnet.routes().filter(routes -> routes.routing().classes() > 1).isPresent()) {
            FabricPlan.routingSite(site)
                    .report(
                            Rule.NOT_EXPORTED,
                            "the further lanes that this routing takes against deadlock are left out",
                            "OpenSM's options map a level to one lane on all links");
        }
        subnet.policy().ifPresent(policy -> new PolicyExport(fabric, policy).check(FabricSchema.POLICY.in(site)));
        ProblemSite.checkAll(List.of(() -> tablesOf(true, subnet, qosSite), () -> tablesOf(false, subnet, qosSite)));
    }

    @Override
    public boolean checksStudies() {
        return true;
    }

    @Override
    public void check(Configuration study, ProblemSite root) {
        study.settings()
                .find(Configuration.EXPERIMENT)
                .filter(any -> study.settings()
                        .get(Configuration.FABRIC)
                        .get(FabricSchema.SETTINGS)
                        .has(FabricSchema.STANDARD))
                .ifPresent(experiment -> {
                    ProblemSite site = Configuration.EXPERIMENT.in(root);
                    checkThrottle(
                            study.settings().get(Configuration.FABRIC).get(FabricSchema.NAME),
                            experiment.get(StudySchema.SETTINGS),
                            ExperimentSchema.THROTTLE.in(StudySchema.SETTINGS.in(site)));
                    List<Settings> traffics = experiment.get(ExperimentSchema.TRAFFICS);
                    IntStream.range(0, traffics.size())
                            .filter(i -> traffics.get(i)
                                    .get(ExperimentSchema.OF_TRAFFIC)
                                    .has(TrafficQos.RESERVE))
                            .forEach(i -> TrafficQos.RESERVE
                                    .in(ExperimentSchema.OF_TRAFFIC.in(
                                            ExperimentSchema.TRAFFICS.in(site).at(i)))
                                    .report(
                                            Rule.NOT_EXPORTED,
                                            "this reservation is left out",
                                            "OpenSM does not change tables as traffic comes and goes"));
                });
    }

    private void checkThrottle(String fabric, Settings experiment, ProblemSite site) {
        Throttle.Factory throttle = experiment.find(ExperimentSchema.THROTTLE).orElse(ThrottleCatalog.NONE);
        if (throttle instanceof CongestionControl control) {
            congestionControl.add(fabric, control, site);
        } else if (!throttle.equals(ThrottleCatalog.NONE)) {
            Value.Term call = (Value.Term)
                    experiment.block().find(ExperimentSchema.THROTTLE.name()).orElseThrow();
            site.report(
                    Rule.NOT_EXPORTED,
                    "the throttle `" + call.name() + "` is left out",
                    "real adapters do not have it");
        }
    }

    /** The tables that all hosts, or all switches, have; with lanes by number, and without the shared ones. */
    private static ArbitrationTables tablesOf(boolean hosts, Subnet subnet, ProblemSite qosSite) {
        Network network = subnet.network();
        SubnetTables subnetTables = SubnetTables.ofFullSize(subnet);
        Map<ArbitrationTables, Integer> firstPort = new LinkedHashMap<>();
        network.linkedPorts()
                .filter(port -> network.isEndpoint(port) == hosts)
                .forEach(port -> firstPort.putIfAbsent(
                        real(subnetTables.tables(subnet.arbitration().kind(port)), subnet.qos()), port));
        if (firstPort.size() > 1) {
            List<Integer> ports = List.copyOf(firstPort.values());
            int block = ports.stream()
                    .map(subnet.arbitration()::kind)
                    .flatMap(kind -> Stream.of(kind.highFrom(), kind.lowFrom(), kind.limitFrom()))
                    .filter(index -> index != PortArbitration.UNSET
                            && PortArbitration.namesNodes(subnet.qos().blocks().get(index)))
                    .findFirst()
                    .orElse(PortArbitration.UNSET);
            throw (block == PortArbitration.UNSET
                            ? QosSchema.AUTO.in(QosSchema.SETTINGS.in(qosSite))
                            : QosSchema.ARBITRATIONS.in(qosSite).at(block))
                    .reject(
                            Rule.CANNOT_EXPORT,
                            "%s and %s have different tables, but opensm.conf holds one set for all %s"
                                    .formatted(
                                            network.portName(ports.get(0)),
                                            network.portName(ports.get(1)),
                                            hosts ? "adapters" : "switch ports"),
                            "give tables for all ports, or `on hosts` and `on switches`");
        }
        return firstPort.keySet().stream().findFirst().orElse(ArbitrationTables.SINGLE_LANE);
    }

    private static ArbitrationTables real(ArbitrationTables tables, Qos qos) {
        UnaryOperator<List<ArbitrationTables.Slot>> numbered = table -> table.stream()
                .filter(slot -> !qos.lanes().get(slot.lane()).shared())
                .map(slot ->
                        new ArbitrationTables.Slot(qos.lanes().get(slot.lane()).number(), slot.weight()))
                .toList();
        return new ArbitrationTables(numbered.apply(tables.high()), numbered.apply(tables.low()), tables.highLimit());
    }

    @Override
    public String text(FabricPlan fabric) {
        Subnet subnet = fabric.subnet().orElseThrow();
        Qos qos = subnet.qos();
        int highest = qos.lanes().stream()
                .filter(lane -> !lane.shared())
                .mapToInt(Qos.Lane::number)
                .max()
                .orElseThrow();
        int lanes = PortCapabilities.LANES_OF_CODE.stream()
                .filter(count -> count > highest)
                .findFirst()
                .orElseThrow();
        ArbitrationTables hosts = tablesOf(true, subnet, ProblemSite.root());
        ArbitrationTables switches = tablesOf(false, subnet, ProblemSite.root());
        // Stray traffic on a level that the model does not name is better delayed than discarded.
        Optional<Qos.Level> fallback = qos.levels().stream()
                .max(Comparator.comparing((Qos.Level level) -> !level.isGuaranteed())
                        .thenComparing(Qos.Level::trafficClass));
        ToIntFunction<Qos.Level> lane = level -> qos.lanes().get(level.lane()).number();
        List<Integer> map = new ArrayList<>(Collections.nCopies(
                PortQosSettings.LEVELS, fallback.map(lane::applyAsInt).orElse(0)));
        qos.levels().forEach(level -> map.set(level.number(), lane.applyAsInt(level)));
        return OpenSmTemplates.options(
                        fabric.name(),
                        subnet.hardware().standard().lmc(),
                        lanes,
                        hosts,
                        switches,
                        qos,
                        fallback,
                        map,
                        subnet.managedRouting(),
                        policyFiles(fabric).keySet())
                + congestionControl.options(fabric);
    }

    private static Map<String, String> policyFiles(FabricPlan fabric) {
        return fabric.subnet()
                .flatMap(Subnet::policy)
                .map(policy -> new PolicyExport(fabric, policy).files())
                .orElse(Map.of());
    }

    @Override
    public Map<String, String> companions(FabricPlan fabric) {
        Map<String, String> files = new LinkedHashMap<>(policyFiles(fabric));
        fabric.subnet()
                .flatMap(Subnet::managedRouting)
                .map(OpenSmRouting::rootGuids)
                .filter(guids -> !guids.isEmpty())
                .ifPresent(guids -> files.put(ROOTS_FILE, OpenSmTemplates.roots(fabric.name(), guids)));
        return files;
    }

    /** OpenSM programs the levels, lanes and routes that the warnings are about. */
    @Override
    public boolean isConcernedBy(Rule warning) {
        return true;
    }
}
