package dev.heddle.engine.flit.router;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.TimingWheel;
import dev.heddle.engine.flit.state.PortWiring;

/** A calendar that files flits, or credits, by their {@link PortWiring}: as they will arrive, under the time when they do. */
public final class ArrivalCalendar extends TimingWheel {
    private final PortWiring ways;
    private final LongBatch unusual = new LongBatch();

    ArrivalCalendar(PortWiring ways, int horizon) {
        super(horizon, ways.laneBits);
        this.ways = ways;
    }

    void send(long item, long leaves) {
        long way = ways.of(item);
        at(place(leaves, 0) + PortWiring.place(way)).add(item + PortWiring.offset(way));
    }

    void sendFromSwitches(LongBatch items, long leaves) {
        sendAll(items, leaves, ways.fromSwitches);
    }

    void sendFromHosts(LongBatch items, long leaves) {
        sendAll(items, leaves, ways.fromHosts);
    }

    private void sendAll(LongBatch items, long leaves, PortWiring.Usual usual) {
        if (items.size() == 0) {
            return;
        }
        LongBatch due = at(place(leaves, 0) + usual.place());
        if (usual.always()) {
            sendAlike(items, due);
            return;
        }
        sendUsual(items, due, usual.place());
        for (int i = 0, end = unusual.size(); i < end; i++) {
            send(unusual.get(i), leaves);
        }
    }

    private void sendAlike(LongBatch items, LongBatch due) {
        int before = due.size();
        due.reserve(before + items.size());
        for (int i = 0, end = items.size(); i < end; i++) {
            long item = items.get(i);
            due.set(before + i, item + PortWiring.offset(ways.of(item)));
        }
        due.resize(before + items.size());
    }

    /** Lists the rest as {@link #unusual}. */
    private void sendUsual(LongBatch items, LongBatch due, int usualPlace) {
        int before = due.size();
        due.reserve(before + items.size());
        unusual.reserve(items.size());
        int others = 0;
        for (int i = 0, end = items.size(); i < end; i++) {
            long item = items.get(i);
            long way = ways.of(item);
            due.set(before + i - others, item + PortWiring.offset(way));
            unusual.set(others, item);
            int difference = PortWiring.place(way) - usualPlace;
            others += (difference | -difference) >>> 31;
        }
        due.resize(before + items.size() - others);
        unusual.resize(others);
    }
}
