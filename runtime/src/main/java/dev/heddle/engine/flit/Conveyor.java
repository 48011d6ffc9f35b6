package dev.heddle.engine.flit;

/** A calendar that files flits, or credits, by their {@link Ways}: as they will arrive, under the time when they do. */
final class Conveyor extends Calendar {
    private final Ways ways;
    private final Batch unusual = new Batch();

    Conveyor(Ways ways, int horizon) {
        super(horizon, ways.laneBits);
        this.ways = ways;
    }

    void send(long item, long leaves) {
        long way = ways.of(item);
        at(place(leaves, 0) + Ways.place(way)).add(item + Ways.offset(way));
    }

    void sendFromSwitches(Batch items, long leaves) {
        sendAll(items, leaves, ways.fromSwitches);
    }

    void sendFromHosts(Batch items, long leaves) {
        sendAll(items, leaves, ways.fromHosts);
    }

    private void sendAll(Batch items, long leaves, Ways.Usual usual) {
        if (items.size() == 0) {
            return;
        }
        Batch due = at(place(leaves, 0) + usual.place());
        if (usual.always()) {
            sendAlike(items, due);
            return;
        }
        sendUsual(items, due, usual.place());
        for (int i = 0, end = unusual.size(); i < end; i++) {
            send(unusual.get(i), leaves);
        }
    }

    private void sendAlike(Batch items, Batch due) {
        int before = due.size();
        due.reserve(before + items.size());
        for (int i = 0, end = items.size(); i < end; i++) {
            long item = items.get(i);
            due.set(before + i, item + Ways.offset(ways.of(item)));
        }
        due.resize(before + items.size());
    }

    /** Lists the rest as {@link #unusual}. */
    private void sendUsual(Batch items, Batch due, int usualPlace) {
        int before = due.size();
        due.reserve(before + items.size());
        unusual.reserve(items.size());
        int others = 0;
        for (int i = 0, end = items.size(); i < end; i++) {
            long item = items.get(i);
            long way = ways.of(item);
            due.set(before + i - others, item + Ways.offset(way));
            unusual.set(others, item);
            int difference = Ways.place(way) - usualPlace;
            others += (difference | -difference) >>> 31;
        }
        due.resize(before + items.size() - others);
        unusual.resize(others);
    }
}
