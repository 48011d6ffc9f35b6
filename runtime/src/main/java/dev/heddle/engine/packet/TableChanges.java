package dev.heddle.engine.packet;

import dev.heddle.engine.packet.port.BorrowedLanes;
import dev.heddle.engine.parallel.GlobalEvents;
import dev.heddle.infiniband.qos.TableChange;
import java.util.List;
import java.util.function.IntFunction;

/** Loads new arbitration tables into ports when reservations begin and end. */
final class TableChanges implements GlobalEvents {
    private final List<TableChange> changes;
    private final IntFunction<PacketRegion> regionOfPort;
    private int done;

    /** The changes are in the order of time. */
    TableChanges(List<TableChange> changes, IntFunction<PacketRegion> regionOfPort) {
        this.changes = changes;
        this.regionOfPort = regionOfPort;
    }

    int done() {
        return done;
    }

    @Override
    public long nextTime() {
        return done < changes.size() ? changes.get(done).time() : Long.MAX_VALUE;
    }

    @Override
    public void runUntil(long now) {
        while (nextTime() <= now) {
            TableChange change = changes.get(done++);
            PacketRegion region = regionOfPort.apply(change.port());
            region.arbiters.load(change.port(), change.tables());
            BorrowedLanes borrowed = region.borrowing.at(change.port());
            if (borrowed != null && change.admittedLane() >= 0) {
                borrowed.restart(change.admittedLane(), now);
            }
            region.state.wake(change.port(), now);
        }
    }
}
