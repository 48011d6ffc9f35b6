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

    void sendEach(Batch items, long leaves) {
        for (int i = 0, end = items.size(); i < end; i++) {
            send(items.get(i), leaves);
        }
    }

    /** The same, but faster if most take the usual time. */
    void sendAll(Batch items, long leaves) {
        if (items.size() > 0) {
            sendUsual(items, at(place(leaves, 0) + ways.usualPlace));
            sendEach(unusual, leaves);
        }
    }

    /** Lists the rest as {@link #unusual}. */
    private void sendUsual(Batch items, Batch due) {
        int before = due.size();
        due.reserve(before + items.size());
        unusual.reserve(items.size());
        int others = 0;
        for (int i = 0, end = items.size(); i < end; i++) {
            long item = items.get(i);
            long way = ways.of(item);
            due.set(before + i - others, item + Ways.offset(way));
            unusual.set(others, item);
            int difference = Ways.place(way) - ways.usualPlace;
            others += (difference | -difference) >>> 31;
        }
        due.resize(before + items.size() - others);
        unusual.resize(others);
    }
}
