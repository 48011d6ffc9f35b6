package dev.heddle.engine.packet.port;

import dev.heddle.engine.packet.state.PortTable;
import dev.heddle.engine.packet.state.RegionState;
import dev.heddle.engine.packet.state.SubnetState;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.topology.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@link BorrowedLanes} of a region's ports, and what they share: the policy, and the count of borrows. */
public final class BorrowingContext {
    final List<Qos.Lane> lanes;
    final int sharedLanes;
    final int fullBlocks;
    final int bufferPackets;
    final PortTable ports;
    final BorrowingListener listener;

    private final RegionState region;
    private final long period;
    private final boolean anyBorrows;

    /** By port; none if no lane borrows. */
    private final @Nullable BorrowedLanes[] byPort;

    /** By lane, within the window. */
    private final long[] borrows;

    /** The ports whose thresholds the end of this period can change, and when that is. */
    private List<BorrowedLanes> unsettled = new ArrayList<>();

    private long periodEnd = Long.MAX_VALUE;

    public BorrowingContext(RegionState region, BorrowingListener listener) {
        this.region = region;
        this.listener = listener;
        SubnetState subnet = region.subnet();
        ports = subnet.ports;
        lanes = subnet.qos.lanes();
        sharedLanes = IntStream.range(0, lanes.size())
                .filter(lane -> lanes.get(lane).shared())
                .map(lane -> 1 << lane)
                .sum();
        fullBlocks = subnet.hardware.fullBlocks();
        bufferPackets = subnet.hardware.bufferPackets();
        period = subnet.qos.period();
        borrows = new long[lanes.size()];
        anyBorrows = lanes.stream().anyMatch(lane -> lane.threshold().borrows());
        Network network = subnet.hardware.network();
        byPort = new BorrowedLanes[anyBorrows ? network.ports() : 0];
        network.linkedPorts().filter(port -> anyBorrows && region.owns(port)).forEach(port -> {
            BorrowedLanes borrowed = new BorrowedLanes(port, this, subnet.window);
            byPort[port] = borrowed;
            watch(borrowed, 0);
        });
    }

    public boolean anyBorrows() {
        return anyBorrows;
    }

    public @Nullable BorrowedLanes at(int port) {
        return anyBorrows ? byPort[port] : null;
    }

    /** One bit for a lane itself, and one for each shared lane on which it may send. */
    int ways(int port, int lane) {
        BorrowedLanes borrowed = at(port);
        return 1 << lane | (borrowed == null ? 0 : borrowed.inUse(lane));
    }

    /** The borrower of a lent lane; any other lane's owner is itself. */
    int owner(int port, int lane) {
        BorrowedLanes borrowed = at(port);
        return borrowed == null ? lane : borrowed.owner(lane);
    }

    void countBorrow(long now, int port, int lane, int shared) {
        borrows[lane] += region.subnet().window.contains(now) ? 1 : 0;
        listener.borrowed(now, port, lane, shared);
    }

    public long borrows(int lane) {
        return borrows[lane];
    }

    /** Has a port looked at when this period ends. Periods in which no port asks for that cost nothing. */
    void watch(BorrowedLanes borrowed, long now) {
        if (period > 0 && !borrowed.unsettled) {
            periodEnd = Math.min(periodEnd, (now / period + 1) * period);
            borrowed.unsettled = true;
            unsettled.add(borrowed);
        }
    }

    /** {@link Long#MAX_VALUE} if no port waits for it. */
    public long periodEnd() {
        return periodEnd;
    }

    /** Sets the dynamic thresholds, and returns the lowest. */
    public int endPeriod(long now) {
        List<BorrowedLanes> ended = unsettled;
        unsettled = new ArrayList<>();
        periodEnd = Long.MAX_VALUE;
        int least = bufferPackets;
        for (BorrowedLanes borrowed : ended) {
            int threshold = borrowed.endPeriod(now);
            least = Math.min(least, threshold);
            borrowed.unsettled = false;
            if (threshold < bufferPackets) {
                watch(borrowed, now);
            }
            region.wake(borrowed.port, now);
        }
        return least;
    }
}
