package dev.heddle.plan;

import dev.heddle.fault.FaultRules;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.fault.GuaranteesUnderFaults;
import dev.heddle.fault.LinksInUse;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.plan.bandwidth.FailureRanking;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.BridgeLinks;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tries the loss of each switch, and of each link between switches, on its own. The loss of a host's link or switch always
 * cuts that host off. */
final class SingleLinkFailures {
    private final FabricPlan fabric;
    private final Network network;
    private final ProblemSite site;

    /** The site is the fabric's. */
    SingleLinkFailures(FabricPlan fabric, ProblemSite site) {
        this.fabric = fabric;
        this.network = fabric.network();
        this.site = site;
    }

    FailureRanking check(List<Value.Field> params) {
        ConnectedComponents intact = new ConnectedComponents(network);
        BitSet bridges = BridgeLinks.of(network);
        Function<FaultSchedule.State, Optional<String>> separation =
                state -> FaultRules.separatedPair(network, intact, state.condition());
        report(bridges.stream(), separation);
        reportSwitches(BridgeLinks.cutSwitches(network), separation);
        Optional<Subnet> subnet = fabric.subnet().map(any -> fabric.routedSubnet(true, site));
        Routing routing = subnet.map(found -> found.routes().orElseThrow().routing())
                .orElseGet(() -> fabric.withFlitSwitches(true, site).routing());
        if (!(routing instanceof RecomputableRouting)) {
            LinksInUse routes = new LinksInUse(network, routing, intact);
            FabricPlan.routingSite(site)
                    .reportEach(
                            Rule.SINGLE_POINT_OF_FAILURE,
                            network.interSwitchLinks()
                                    .filter(port -> !bridges.get(port)
                                            && (routes.uses(port) || routes.uses(network.peer(port))))
                                    .boxed()
                                    .toList(),
                            port -> "if the link %s -- %s fails, the routing cannot avoid it"
                                    .formatted(network.portName(port), network.portName(network.peer(port))),
                            "`routing = fault_tolerant` and `auto` go round a failed link");
            routes.warnIfIncomplete(FabricPlan.routingSite(site));
        }
        subnet.filter(found -> found.qos().levels().stream().anyMatch(level -> Double.isFinite(level.deadline())))
                .map(GuaranteesUnderFaults::of)
                .ifPresent(guarantees -> {
                    report(network.interSwitchLinks(), guarantees::breach);
                    reportSwitches(IntStream.range(0, network.switches()), guarantees::breach);
                });
        return FailureRanking.of(fabric.name(), params, fabric.linkRates(), routing);
    }

    private void reportSwitches(IntStream switches, Function<FaultSchedule.State, Optional<String>> rule) {
        site.reportEach(
                Rule.SINGLE_POINT_OF_FAILURE,
                switches.boxed()
                        .flatMap(s -> FaultSchedule.ofFailedSwitch(network, s, site)
                                .search(rule)
                                .map(text -> "if the switch %s fails, %s".formatted(network.name(s), text))
                                .stream())
                        .toList(),
                text -> text,
                "");
    }

    /** The findings stand on the first link that has one. */
    private void report(IntStream links, Function<FaultSchedule.State, Optional<String>> rule) {
        List<Map.Entry<Integer, String>> findings = links.boxed()
                .flatMap(port -> finding(port, rule).map(text -> Map.entry(port, text)).stream())
                .toList();
        if (!findings.isEmpty()) {
            int cable = network.cable(findings.get(0).getKey());
            (cable == Network.NONE ? site : WiredTopology.CABLES.in(site).at(cable))
                    .reportEach(
                            Rule.SINGLE_POINT_OF_FAILURE,
                            findings,
                            Map.Entry::getValue,
                            findings.size() == 1
                                    ? ""
                                    : "%d of the %d links are like that"
                                            .formatted(findings.size(), network.switchLinks()));
        }
    }

    private Optional<String> finding(int port, Function<FaultSchedule.State, Optional<String>> rule) {
        return FaultSchedule.ofFailedLink(network, port, site)
                .search(rule)
                .map(text -> "if the link %s -- %s fails, %s"
                        .formatted(network.portName(port), network.portName(network.peer(port)), text));
    }
}
