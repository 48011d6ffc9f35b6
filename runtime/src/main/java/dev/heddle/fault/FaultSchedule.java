package dev.heddle.fault;

import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The faults of a run, in the order in which they happen.
 *
 * @param endpointChanges for each endpoint that ever stops: the times at which it stops and starts, in turn
 * @param managerDelay from a switch's hearing of a fault to the change of its tables
 * @param setAsideBuffer the packets that a switch can set aside, if the schedule states that
 */
public record FaultSchedule(
        Network network,
        List<Step> steps,
        Map<Integer, List<Long>> endpointChanges,
        long managerDelay,
        Optional<Integer> setAsideBuffer) {

    /** A fault, with the ports that it takes down or brings up. */
    public record Step(Fault fault, List<Integer> ports) {}

    /** What works from a step on, until the time of the next. Valid only while it is shown. */
    public record State(Step last, long until, NetworkCondition condition) {}

    /** One link fails at time 0. */
    public static FaultSchedule ofFailedLink(Network network, int port, ProblemSite site) {
        return ofFailed(FaultDomain.ofLinks(List.of(port), network), network, site);
    }

    /** One switch fails at time 0. */
    public static FaultSchedule ofFailedSwitch(Network network, int switchId, ProblemSite site) {
        return ofFailed(FaultDomain.ofSwitch(switchId, network), network, site);
    }

    private static FaultSchedule ofFailed(FaultDomain part, Network network, ProblemSite site) {
        Step step = new Step(
                new Fault(0, Fault.Action.FAIL, part, 1, site),
                part.ports(network).boxed().toList());
        return new FaultSchedule(network, List.of(step), Map.of(), 0, Optional.empty());
    }

    /** Shows each state that lasts for some time, until one gives a finding. */
    public <T> Optional<T> search(Function<State, Optional<T>> rule) {
        NetworkCondition condition = new NetworkCondition(network);
        Optional<T> finding = Optional.empty();
        for (int i = 0; i < steps.size() && finding.isEmpty(); i++) {
            Step step = steps.get(i);
            condition.apply(step.fault());
            long until = i + 1 == steps.size()
                    ? Long.MAX_VALUE
                    : steps.get(i + 1).fault().time();
            if (until > step.fault().time()) {
                finding = rule.apply(new State(step, until, condition));
            }
        }
        return finding;
    }

    /** Whether the step changes which links join the switches. */
    public boolean changesRoutes(Step step) {
        return step.ports().stream().anyMatch(network::joinsSwitches);
    }

    public boolean changesRoutes() {
        return steps.stream().anyMatch(this::changesRoutes);
    }

    /** Of its full rate, at which the slowest link ever runs. */
    public double leastShare() {
        return steps.stream().mapToDouble(step -> step.fault().share()).min().orElse(1);
    }

    /** At all times from one to another, both included. */
    boolean isAlive(int endpoint, long from, long to) {
        List<Long> changes = endpointChanges.isEmpty() ? List.of() : endpointChanges.getOrDefault(endpoint, List.of());
        for (int i = 0; i < changes.size() && changes.get(i) <= to; i += 2) {
            if (i + 1 == changes.size() || changes.get(i + 1) > from) {
                return false;
            }
        }
        return true;
    }
}
