package dev.heddle.engine.packet.port;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.packet.state.PacketPool;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.fault.Fault;
import dev.heddle.fault.FaultSchedule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Knows when the links out of a region's ports will go down, and holds the packets whose end will not cross in time. */
public final class LinkFailures {
    private final PacketPool packets;

    /** By port, when its link next goes down, and the times after that. */
    private final long[] failsAt;

    private final Map<Integer, Deque<Long>> later = new HashMap<>();
    private final List<Integer> doomed = new ArrayList<>();

    public LinkFailures(RegionState region, FaultSchedule schedule) {
        packets = region.packets();
        failsAt = new long[schedule.network().ports()];
        Arrays.fill(failsAt, Long.MAX_VALUE);
        for (FaultSchedule.Step step : schedule.steps()) {
            for (int port : step.fault().action() == Fault.Action.FAIL ? step.ports() : List.<Integer>of()) {
                later.computeIfAbsent(port, first -> new ArrayDeque<>())
                        .add(step.fault().time());
            }
        }
        later.forEach((port, times) -> failsAt[port] = times.remove());
    }

    /** Whether a fault will cut a packet that has just started on a link. If so, its head goes no further. */
    boolean cuts(int packet, int port) {
        boolean cuts = packets.tailArrives(packet) > failsAt[port];
        if (cuts) {
            doomed.add(packet);
        }
        return cuts;
    }

    /** The link out of a port goes down. Returns the packets that this cuts. */
    public List<Integer> fail(int port) {
        Deque<Long> times = requireNonNull(later.get(port));
        failsAt[port] = times.isEmpty() ? Long.MAX_VALUE : times.remove();
        List<Integer> cut =
                doomed.stream().filter(packet -> packets.sender(packet) == port).toList();
        doomed.removeAll(cut);
        return cut;
    }
}
