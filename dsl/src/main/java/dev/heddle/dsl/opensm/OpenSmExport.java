package dev.heddle.dsl.opensm;

import dev.heddle.capacity.Provision;
import dev.heddle.capacity.Subnet;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.exchange.Export;
import dev.heddle.plan.FabricPlan;
import dev.heddle.qos.Arbitration;
import dev.heddle.qos.Qos;
import dev.heddle.qos.QosSchema;
import dev.heddle.qos.Tables;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the QoS options of a fabric. They can tell adapters from switches, but no port from another. */
public final class OpenSmExport implements Export {
    @Override
    public String fileName() {
        return "opensm.conf";
    }

    @Override
    public void check(FabricPlan fabric, Site site) {
        Subnet subnet = fabric.subnet().orElseThrow();
        Qos qos = subnet.qos();
        Site qosSite = FabricSchema.QOS.in(site);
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
        Site.checkAll(List.of(() -> tablesOf(true, subnet, qosSite), () -> tablesOf(false, subnet, qosSite)));
    }

    @Override
    public void check(Configuration study, Site root) {
        study.settings()
                .find(Configuration.EXPERIMENT)
                .filter(any -> study.settings()
                        .get(Configuration.FABRIC)
                        .get(FabricSchema.SETTINGS)
                        .has(FabricSchema.STANDARD))
                .ifPresent(experiment -> {
                    Site site = Configuration.EXPERIMENT.in(root);
                    experiment
                            .get(StudySchema.SETTINGS)
                            .block()
                            .find(ExperimentSchema.THROTTLE.name())
                            .map(throttle -> ((Value.Term) throttle).name())
                            .filter(name -> !name.equals(ExperimentSchema.NONE))
                            .ifPresent(name -> ExperimentSchema.THROTTLE
                                    .in(StudySchema.SETTINGS.in(site))
                                    .report(
                                            Rule.NOT_EXPORTED,
                                            "the throttle `" + name + "` is left out",
                                            "real adapters do not have it"));
                    List<Settings> traffics = experiment.get(ExperimentSchema.TRAFFICS);
                    IntStream.range(0, traffics.size())
                            .filter(i -> traffics.get(i)
                                    .get(ExperimentSchema.OF_TRAFFIC)
                                    .has(ExperimentSchema.RESERVE))
                            .forEach(i -> ExperimentSchema.RESERVE
                                    .in(ExperimentSchema.OF_TRAFFIC.in(
                                            ExperimentSchema.TRAFFICS.in(site).at(i)))
                                    .report(
                                            Rule.NOT_EXPORTED,
                                            "this reservation is left out",
                                            "OpenSM does not change tables as traffic comes and goes"));
                });
    }

    /** The tables that all hosts, or all switches, have; with lanes by number, and without the shared ones. */
    private static Tables tablesOf(boolean hosts, Subnet subnet, Site qosSite) {
        Network network = subnet.network();
        Provision provision = Provision.ofFullSize(subnet);
        Map<Tables, Integer> firstPort = new LinkedHashMap<>();
        network.linkedPorts()
                .filter(port -> network.isHost(port) == hosts)
                .forEach(port -> firstPort.putIfAbsent(
                        real(provision.tables(subnet.arbitration().kind(port)), subnet.qos()), port));
        if (firstPort.size() > 1) {
            List<Integer> ports = List.copyOf(firstPort.values());
            int block = ports.stream()
                    .map(subnet.arbitration()::kind)
                    .flatMap(kind -> Stream.of(kind.highFrom(), kind.lowFrom(), kind.limitFrom()))
                    .filter(index -> index != Arbitration.UNSET
                            && Arbitration.namesNodes(subnet.qos().blocks().get(index)))
                    .findFirst()
                    .orElse(Arbitration.UNSET);
            throw (block == Arbitration.UNSET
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
        return firstPort.keySet().stream().findFirst().orElse(Tables.SINGLE_LANE);
    }

    private static Tables real(Tables tables, Qos qos) {
        UnaryOperator<List<Tables.Slot>> numbered = table -> table.stream()
                .filter(slot -> !qos.lanes().get(slot.lane()).shared())
                .map(slot -> new Tables.Slot(qos.lanes().get(slot.lane()).number(), slot.weight()))
                .toList();
        return new Tables(numbered.apply(tables.high()), numbered.apply(tables.low()), tables.highLimit());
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
        int lanes = Ports.LANES_OF_CODE.stream()
                .filter(count -> count > highest)
                .findFirst()
                .orElseThrow();
        Tables hosts = tablesOf(true, subnet, Site.root());
        Tables switches = tablesOf(false, subnet, Site.root());
        return """
                # The lanes of the fabric %s, written by Heddle. Routes are not set here: see `heddle export tables`.
                # To merge this into another file, remove that file's qos_ lines first: specific prefixes hide general ones.
                qos TRUE
                lmc %s
                # A code: 1, 2, 3, 4 and 5 mean 1, 2, 4, 8 and 15 lanes.
                max_op_vls %s
                qos_max_vls %s
                """.formatted(
                                fabric.name(),
                                subnet.hardware().standard().lmc(),
                                Ports.LANES_OF_CODE.indexOf(lanes) + 1,
                                lanes)
                + setting("high_limit", hosts.highLimit(), switches.highLimit())
                + setting("vlarb_high", Program.format(hosts.high()), Program.format(switches.high()))
                + setting("vlarb_low", Program.format(hosts.low()), Program.format(switches.low()))
                + map(qos);
    }

    private static String setting(String suffix, Object hosts, Object switches) {
        return hosts.equals(switches)
                ? Options.GENERAL + suffix + " " + hosts + "\n"
                : Options.PREFIXES.stream()
                        .map(prefix -> prefix + suffix + " " + (prefix.equals("qos_ca_") ? hosts : switches) + "\n")
                        .collect(Collectors.joining());
    }

    /** Stray traffic on a level that the model does not name is better delayed than discarded. */
    private static String map(Qos qos) {
        ToIntFunction<Qos.Level> lane = level -> qos.lanes().get(level.lane()).number();
        Optional<Qos.Level> meekest = qos.levels().stream()
                .max(Comparator.comparing((Qos.Level level) -> !level.isGuaranteed())
                        .thenComparing(Qos.Level::trafficClass));
        List<Integer> map = new ArrayList<>(Collections.nCopies(
                Program.LEVELS, meekest.map(lane::applyAsInt).orElse(0)));
        qos.levels().forEach(level -> map.set(level.number(), lane.applyAsInt(level)));
        return qos.levels().stream()
                        .filter(level -> !level.name().equals("SL" + level.number()))
                        .map(level -> "# Level " + level.number() + " is " + level.name() + ".\n")
                        .collect(Collectors.joining())
                + meekest.filter(any -> qos.levels().size() < Program.LEVELS)
                        .map(level -> "# Any other level travels with " + level.name() + ".\n")
                        .orElse("")
                + "qos_sl2vl " + Program.join(map) + "\n";
    }
}
