package dev.heddle.fault;

import static java.util.Objects.requireNonNull;

import dev.heddle.routing.Hop;
import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.routing.RoutingInputs;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.DropCause;
import dev.heddle.workload.traffic.HostReachability;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule in progress: what works, what each switch has heard, and how it therefore routes.
 *
 * <p>Old and new tables together could close a cycle of channels. So a packet notes the tables that routed it, and if it
 * holds a channel that {@linkplain RecomputableRouting#binds binds} it when it meets others, it is <em>set aside</em>: the switch
 * takes it in whole and sends it on as a new packet, holding nothing (Suh, Dao, Duato and Yalamanchili, 2000). Notices do
 * not wait for data, so all switches soon have the same tables; then only packets that follow those wait for each other,
 * as long as the {@link SetAsideStores} have room.
 *
 * <p>Only {@link #runUntil} changes what it knows. Between two calls of that, any number of threads may ask it and route by it.
 */
public final class FaultInjector implements HostReachability {
    private final FaultSchedule schedule;
    private final Network network;
    private final Routing routing;
    private final NetworkCondition condition;
    private final TimedTaskQueue tasks = new TimedTaskQueue();
    private final SwitchTopologyViews views;
    private final BitSet changesRoutes = new BitSet();
    private final int[] faultsHeard;
    private @Nullable FaultNotices notices;
    private @Nullable SetAsideStores stores;
    private int happened;

    public FaultInjector(FaultSchedule schedule, Routing routing) {
        this.schedule = schedule;
        this.network = schedule.network();
        this.routing = routing;
        condition = new NetworkCondition(network);
        views = new SwitchTopologyViews(schedule, routing);
        faultsHeard = new int[network.switches()];
    }

    /** Call it once, and then {@link #runUntil} whenever the time has reached {@link #nextTime}. */
    public void start(FaultTarget faultTarget) {
        stores = new SetAsideStores(schedule, faultTarget.packetsPerPort());
        notices = new FaultNotices(
                schedule,
                condition,
                tasks,
                faultTarget,
                (switchId, step, now) -> hear(switchId, step, now, faultTarget));
        for (int i = 0; i < schedule.steps().size(); i++) {
            FaultSchedule.Step step = schedule.steps().get(i);
            changesRoutes.set(i, schedule.changesRoutes(step));
            tasks.add(step.fault().time(), now -> happen(step, faultTarget));
        }
    }

    public long nextTime() {
        return tasks.nextTime();
    }

    public void runUntil(long now) {
        tasks.runUntil(now);
    }

    private void happen(FaultSchedule.Step step, FaultTarget faultTarget) {
        long now = step.fault().time();
        faultTarget.prepare(now);
        condition.apply(step.fault());
        faultTarget.apply(step, condition, now);
        requireNonNull(notices).announce(happened++, now);
        // Only once all faults of this time have happened.
        step.ports().stream()
                .filter(port -> !network.isEndpoint(port))
                .map(network::switchOf)
                .distinct()
                .forEach(switchId -> tasks.add(now, same -> faultTarget.reroute(switchId, now)));
    }

    /** One change of tables takes in every fault of the same time that the switch has heard of by then. */
    private void hear(int switchId, int step, long now, FaultTarget faultTarget) {
        Fault fault = schedule.steps().get(step).fault();
        faultsHeard[switchId] += fault.action() == Fault.Action.REPAIR ? -1 : 1;
        if (changesRoutes.get(step)) {
            tasks.add(now + schedule.managerDelay(), later -> {
                IntStream due = requireNonNull(notices).heardBy(switchId).stream()
                        .filter(other -> changesRoutes.get(other)
                                && schedule.steps().get(other).fault().time() == fault.time());
                if (views.extend(switchId, due)) {
                    faultTarget.reroute(switchId, later);
                }
            });
        }
    }

    /** Whether no notice is under way and no tables are about to change. Until then, no wait is a deadlock. */
    public boolean isSettled() {
        return tasks.size() == schedule.steps().size() - happened;
    }

    /** Whether a packet may be routed a second time at one switch. If not, one that faces a dead link is lost. */
    public boolean reroutes() {
        return routing instanceof RecomputableRouting;
    }

    /**
     * Routes a head by its switch's tables. It gets no candidate if those know no way while a notice is still to come.
     * Returns false if the switch must take the packet in; {@link #loss} then says what becomes of it.
     */
    public boolean route(Hop hop) {
        int here = hop.switchId();
        if (isLost(here, hop.destination())) {
            return false;
        }
        int target = network.switchOfEndpoint(hop.destination());
        if (here == target || !(routing instanceof RecomputableRouting tables)) {
            routing.route(hop);
            return true;
        }
        SwitchTopologyViews.View view = views.at(here);
        if (hop.note() != view.number && !hop.entering() && tables.binds(hop.inputChannel())) {
            return false;
        }
        hop.note(view.number);
        if (view.joins(here, target)) {
            view.routing().route(hop);
        }
        return true;
    }

    /** The switches' tables as they are whenever they are asked. A switch that must take a packet in offers it nothing. */
    public Routing presentTables() {
        return new Routing() {
            @Override
            public void route(Hop hop) {
                FaultInjector.this.route(hop);
            }

            @Override
            public boolean isDeadlockFreeByConstruction() {
                return routing.isDeadlockFreeByConstruction();
            }

            @Override
            public Optional<RoutingInputs> inputs() {
                return routing.inputs();
            }
        };
    }

    /** Why a packet that a switch must take in is dropped; empty if it is to be set aside. */
    public Optional<DropCause> loss(int switchId, int destination) {
        if (reroutes() && !isLost(switchId, destination)) {
            return Optional.empty();
        }
        boolean reachable = !condition.isDown(network.endpointPort(destination))
                && condition.components().joinsSwitches(switchId, network.switchOfEndpoint(destination));
        return Optional.of(reachable ? DropCause.CUT : DropCause.UNREACHABLE);
    }

    /** Tables may show a partition that never was, when notices overtake each other; that drops nothing. */
    private boolean isLost(int switchId, int destination) {
        int target = network.switchOfEndpoint(destination);
        if (target == switchId) {
            return condition.isDown(network.endpointPort(destination));
        }
        SwitchTopologyViews.View view = views.at(switchId);
        return view.joins(switchId, target)
                ? routing instanceof RecomputableRouting
                        && !((RecomputableRouting) view.routing()).leads(switchId, destination)
                : !condition.components().joinsSwitches(switchId, target);
    }

    @Override
    public boolean joins(int host, int destination) {
        return network.switchOfEndpoint(host) != Network.NONE
                && network.switchOfEndpoint(destination) != Network.NONE
                && !condition.isDown(network.endpointPort(host))
                && condition.isAlive(destination)
                && !isLost(network.switchOfEndpoint(host), destination);
    }

    @Override
    public boolean isAlive(int host, long from, long to) {
        return schedule.isAlive(host, from, to);
    }

    /** The faults that a switch has heard of, less the repairs. */
    public int faultsHeard(int switchId) {
        return Math.max(0, faultsHeard[switchId]);
    }

    public FaultSchedule schedule() {
        return schedule;
    }

    /** How many of the schedule's steps have happened. */
    public int stepsHappened() {
        return happened;
    }

    /** The ticks until every switch within reach had heard of a step; NaN if some has not. */
    public double detectionTime(int step) {
        return requireNonNull(notices).detectionTime(step);
    }

    public long noticesSent() {
        return requireNonNull(notices).sent();
    }

    public SetAsideStores stores() {
        return requireNonNull(stores);
    }
}
