package dev.heddle.fault;

import dev.heddle.routing.RecomputableRouting;
import dev.heddle.routing.Routing;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The network as each switch's tables have it. Switches that have acted on the same steps share one view. */
final class SwitchTopologyViews {
    private final FaultSchedule schedule;
    private final Routing original;
    private final Map<BitSet, View> bySteps = new HashMap<>();
    private final View[] ofSwitch;
    private int made;

    /** Its parts are worked out when first used: many a view is gone before it routes a packet. Safe across threads. */
    final class View {
        /** Never used twice in a run; 0 before any fault. */
        final int number = made++;

        private final BitSet steps;
        private int users;
        private @Nullable Network remains;
        private volatile @Nullable ConnectedComponents components;
        private volatile @Nullable Routing routing;

        private View(BitSet steps) {
            this.steps = steps;
        }

        private synchronized Network remains() {
            if (remains == null) {
                BitSet down = new BitSet();
                steps.stream()
                        .mapToObj(schedule.steps()::get)
                        .forEach(step -> step.ports()
                                .forEach(port -> down.set(port, step.fault().action() == Fault.Action.FAIL)));
                remains = schedule.network().without(down.stream().filter(schedule.network()::joinsSwitches));
            }
            return remains;
        }

        boolean joins(int switchId, int other) {
            ConnectedComponents known = components;
            return (known != null ? known : findComponents()).joinsSwitches(switchId, other);
        }

        private synchronized ConnectedComponents findComponents() {
            if (components == null) {
                components = new ConnectedComponents(remains());
            }
            return components;
        }

        Routing routing() {
            Routing known = routing;
            return known != null ? known : makeRouting();
        }

        private synchronized Routing makeRouting() {
            if (routing == null) {
                routing =
                        number > 0 && original instanceof RecomputableRouting tables ? tables.on(remains()) : original;
            }
            return routing;
        }
    }

    SwitchTopologyViews(FaultSchedule schedule, Routing original) {
        this.schedule = schedule;
        this.original = original;
        ofSwitch = new View[schedule.network().switches()];
        View intact = bySteps.computeIfAbsent(new BitSet(), View::new);
        intact.users = ofSwitch.length;
        Arrays.fill(ofSwitch, intact);
    }

    View at(int switchId) {
        return ofSwitch[switchId];
    }

    /** Has a switch act on further steps. Returns whether any was new to it. */
    boolean extend(int switchId, IntStream more) {
        View old = ofSwitch[switchId];
        BitSet steps = (BitSet) old.steps.clone();
        more.forEach(steps::set);
        View next = bySteps.computeIfAbsent(steps, View::new);
        next.users++;
        ofSwitch[switchId] = next;
        if (--old.users == 0) {
            bySteps.remove(old.steps);
        }
        return next != old;
    }
}
