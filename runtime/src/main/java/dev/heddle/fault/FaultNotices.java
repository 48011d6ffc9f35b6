package dev.heddle.fault;

import dev.heddle.topology.Network;
import java.util.BitSet;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Floods a notice of each step from the switches next to it. A switch passes a notice that is new to it on through all
 * its other links. The ends of a link that comes up send each other what the other lacks, so the switches of a connected
 * part always come to know the same, and all that concerns their own links.
 */
final class FaultNotices {
    private final FaultSchedule schedule;
    private final Network network;
    private final NetworkCondition condition;
    private final TimedTaskQueue tasks;
    private final FaultTarget faultTarget;
    private final Listener listener;
    private final BitSet[] heard;
    /** By step: the copies under way, and the last time that a switch first heard of it before they had died out. */
    private final int[] underWay;

    private final long[] lastHeard;
    private final BitSet spread = new BitSet();
    private long sent;

    @FunctionalInterface
    interface Listener {
        void heard(int switchId, int step, long now);
    }

    FaultNotices(
            FaultSchedule schedule,
            NetworkCondition condition,
            TimedTaskQueue tasks,
            FaultTarget faultTarget,
            Listener listener) {
        this.schedule = schedule;
        this.network = schedule.network();
        this.condition = condition;
        this.tasks = tasks;
        this.faultTarget = faultTarget;
        this.listener = listener;
        heard = Stream.generate(BitSet::new).limit(network.switches()).toArray(BitSet[]::new);
        underWay = new int[schedule.steps().size()];
        lastHeard = new long[underWay.length];
    }

    /** A failed switch learns the state of its own links too, and tells of it when it is repaired. */
    void announce(int index, long now) {
        FaultSchedule.Step step = schedule.steps().get(index);
        IntStream changed = step.ports().stream().mapToInt(Integer::intValue);
        IntStream slowed = step.fault().part().links().stream()
                .filter(port -> !condition.isDown(port))
                .flatMapToInt(port -> IntStream.of(port, network.peer(port)));
        step.ports().stream().filter(this::isUsable).forEach(port -> catchUp(port, now));
        IntStream.concat(changed, slowed)
                .filter(port -> !network.isEndpoint(port))
                .map(network::switchOf)
                .distinct()
                .forEach(witness -> expect(index, now, time -> hear(witness, index, Network.NONE, time)));
    }

    private boolean isUsable(int port) {
        return network.joinsSwitches(port) && !condition.isDown(port);
    }

    private void catchUp(int port, long now) {
        BitSet known = heard[network.neighbour(port)];
        heard[network.switchOf(port)].stream().filter(step -> !known.get(step)).forEach(step -> send(port, step, now));
    }

    private void hear(int switchId, int step, int input, long now) {
        if (heard[switchId].get(step)) {
            return;
        }
        heard[switchId].set(step);
        lastHeard[step] = spread.get(step) ? lastHeard[step] : now;
        for (int port = network.port(switchId, 0); port < network.port(switchId + 1, 0); port++) {
            if (port != input && isUsable(port)) {
                send(port, step, now);
            }
        }
        listener.heard(switchId, step, now);
    }

    private void send(int port, int step, long now) {
        sent++;
        expect(step, faultTarget.sendNotice(port, now), time -> {
            if (isUsable(port)) {
                hear(network.neighbour(port), step, network.peer(port), time);
            }
        });
    }

    private void expect(int step, long due, LongConsumer arrival) {
        underWay[step]++;
        tasks.add(due, time -> {
            arrival.accept(time);
            if (--underWay[step] == 0) {
                spread.set(step);
            }
        });
    }

    /** The steps that a switch has heard of. Do not change it. */
    BitSet heardBy(int switchId) {
        return heard[switchId];
    }

    /** Until every switch that the notice can reach had heard it; NaN if it still spreads, or no switch saw the fault. */
    double detectionTime(int step) {
        return spread.get(step)
                ? (double) (lastHeard[step] - schedule.steps().get(step).fault().time())
                : Double.NaN;
    }

    long sent() {
        return sent;
    }
}
