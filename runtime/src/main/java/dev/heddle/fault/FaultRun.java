package dev.heddle.fault;

import static java.util.Objects.requireNonNull;

import dev.heddle.metric.Clock;
import dev.heddle.metric.Loss;
import dev.heddle.metric.Readings;
import dev.heddle.metric.Timeline;
import dev.heddle.routing.Hop;
import dev.heddle.routing.Rerouting;
import dev.heddle.routing.Routing;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Reach;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule in progress: what works, what each switch has heard, and how it therefore routes.
 *
 * <p>Old and new tables together could close a cycle of channels. So a packet notes the tables that routed it, and if it
 * holds a channel that {@linkplain Rerouting#binds binds} it when it meets others, it is <em>set aside</em>: the switch
 * takes it in whole and sends it on as a new packet, holding nothing (Suh, Dao, Duato and Yalamanchili, 2000). Notices do
 * not wait for data, so all switches soon have the same tables; then only packets that follow those wait for each other.
 */
public final class FaultRun implements Reach {
    private final Schedule schedule;
    private final Network network;
    private final Routing routing;
    private final Condition condition;
    private final Agenda agenda = new Agenda();
    private final Views views;
    private final BitSet changesRoutes = new BitSet();
    private final int[] faultsHeard;
    private @Nullable Notices notices;
    private int happened;
    private long setAside;

    public FaultRun(Schedule schedule, Routing routing) {
        this.schedule = schedule;
        this.network = schedule.network();
        this.routing = routing;
        condition = new Condition(network);
        views = new Views(schedule, routing);
        faultsHeard = new int[network.switches()];
    }

    /** Call it once, and then {@link #runUntil} whenever the time has reached {@link #nextTime}. */
    public void start(Plant plant) {
        notices = new Notices(
                schedule, condition, agenda, plant, (switchId, step, now) -> hear(switchId, step, now, plant));
        for (int i = 0; i < schedule.steps().size(); i++) {
            Schedule.Step step = schedule.steps().get(i);
            changesRoutes.set(i, schedule.changesRoutes(step));
            agenda.add(step.fault().time(), now -> happen(step, plant));
        }
    }

    public long nextTime() {
        return agenda.nextTime();
    }

    public void runUntil(long now) {
        agenda.runUntil(now);
    }

    private void happen(Schedule.Step step, Plant plant) {
        long now = step.fault().time();
        plant.prepare(now);
        condition.apply(step.fault());
        plant.apply(step, condition, now);
        requireNonNull(notices).announce(happened++, now);
        // Only once all faults of this time have happened.
        step.ports().stream()
                .filter(port -> !network.isHost(port))
                .map(network::switchOf)
                .distinct()
                .forEach(switchId -> agenda.add(now, same -> plant.reroute(switchId, now)));
    }

    /** One change of tables takes in every fault of the same time that the switch has heard of by then. */
    private void hear(int switchId, int step, long now, Plant plant) {
        Fault fault = schedule.steps().get(step).fault();
        faultsHeard[switchId] += fault.action() == Fault.Action.REPAIR ? -1 : 1;
        if (changesRoutes.get(step)) {
            agenda.add(now + schedule.managerDelay(), later -> {
                IntStream due = requireNonNull(notices).heardBy(switchId).stream()
                        .filter(other -> changesRoutes.get(other)
                                && schedule.steps().get(other).fault().time() == fault.time());
                if (views.extend(switchId, due)) {
                    plant.reroute(switchId, later);
                }
            });
        }
    }

    /** Whether no notice is under way and no tables are about to change. Until then, no wait is a deadlock. */
    public boolean isSettled() {
        return agenda.size() == schedule.steps().size() - happened;
    }

    /** Whether a packet may be routed a second time at one switch. If not, one that faces a dead link is lost. */
    public boolean reroutes() {
        return routing instanceof Rerouting;
    }

    /**
     * Routes a head by its switch's tables. It gets no candidate if those know no way while a notice is still to come.
     * Returns false if the switch must take the packet in; {@link #takeIn} then says what becomes of it.
     */
    public boolean route(Hop hop) {
        int here = hop.switchId();
        if (isLost(here, hop.destination())) {
            return false;
        }
        int target = network.switchOfHost(hop.destination());
        if (here == target || !(routing instanceof Rerouting tables)) {
            routing.route(hop);
            return true;
        }
        Views.View view = views.at(here);
        if (hop.note() != view.number && !hop.entering() && tables.binds(hop.inputChannel())) {
            return false;
        }
        hop.note(view.number);
        if (view.joins(here, target)) {
            view.routing().route(hop);
        }
        return true;
    }

    /** Why a packet that a switch has taken in is dropped; empty if it is to start again from there. */
    public Optional<Loss> takeIn(int switchId, int destination) {
        if (reroutes() && !isLost(switchId, destination)) {
            setAside++;
            return Optional.empty();
        }
        boolean reachable = !condition.isDown(network.hostPort(destination))
                && condition.components().joinsSwitches(switchId, network.switchOfHost(destination));
        return Optional.of(reachable ? Loss.CUT : Loss.UNREACHABLE);
    }

    /** Tables may show a partition that never was, when notices overtake each other; that drops nothing. */
    private boolean isLost(int switchId, int destination) {
        int target = network.switchOfHost(destination);
        return target == switchId
                ? condition.isDown(network.hostPort(destination))
                : !views.at(switchId).joins(switchId, target)
                        && !condition.components().joinsSwitches(switchId, target);
    }

    @Override
    public boolean joins(int host, int destination) {
        return network.switchOfHost(host) != Network.NONE
                && network.switchOfHost(destination) != Network.NONE
                && !condition.isDown(network.hostPort(host))
                && condition.isAlive(destination)
                && !isLost(network.switchOfHost(host), destination);
    }

    @Override
    public boolean isAlive(int host, long from, long to) {
        return schedule.isAlive(host, from, to);
    }

    /** The faults that a switch has heard of, less the repairs. */
    public int faultsHeard(int switchId) {
        return Math.max(0, faultsHeard[switchId]);
    }

    public Schedule schedule() {
        return schedule;
    }

    /** Adds the figures of the whole run, and returns those of each fault that has happened. */
    public List<FaultReport> report(Timeline timeline, Clock clock, Readings readings) {
        List<FaultReport> reports = new ArrayList<>();
        long next = Long.MAX_VALUE;
        double recovery = Double.NaN;
        for (int i = happened - 1; i >= 0; i--) {
            Fault fault = schedule.steps().get(i).fault();
            if (fault.time() < next) {
                // A fault that the next overtakes is over when that is.
                double own = timeline.recovery(fault.time(), next);
                recovery = Double.isNaN(own) ? (double) (next - fault.time()) + recovery : own;
                next = fault.time();
            }
            reports.add(new FaultReport(
                    fault.describe(),
                    clock.inUnits((double) fault.time()),
                    clock.inUnits(requireNonNull(notices).detectionTime(i)),
                    clock.inUnits(recovery)));
        }
        Collections.reverse(reports);
        FaultReport.summarise(reports, requireNonNull(notices).sent(), setAside, readings);
        return reports;
    }
}
