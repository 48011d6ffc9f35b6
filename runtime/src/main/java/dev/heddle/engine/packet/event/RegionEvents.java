package dev.heddle.engine.packet.event;

import dev.heddle.engine.IntList;
import dev.heddle.engine.LongBatch;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/**
 * The events of one region. What a link carries takes at least a window, so all heads and credits of a window are known when it
 * begins. Only a {@link Timer} can be set for the window that is running.
 *
 * <p>The events of one instant at one switch have a defined order: credits, then heads by their input port, then timers by their
 * kind and port.
 */
public final class RegionEvents {
    private static final int PACKET_BITS = 30;
    private static final int INPUT_BITS = 12;
    private static final int KIND_SHIFT = PACKET_BITS + INPUT_BITS;

    private final WindowGrid grid;
    private final boolean wakesInOrder;
    private final IntToLongFunction tailOfPacket;
    private final EventCalendar heads;
    private final EventCalendar credits;
    private final EventCalendar timers;
    private final EventHeap timersDue = new EventHeap(this::precedes);
    private final IntList portsDue = new IntList();
    private long window;
    private long end;

    /** The kinds of timers, in their order. */
    public static final class Timer {
        /** The end of a packet leaves the store of a switch, which is the subject. */
        public static final int STORE_LEFT = 0;

        /** A packet that could not go on is routed again. */
        public static final int RETRY = 1;

        /** The end of a packet reaches an endpoint that may answer it. */
        public static final int AT_ENDPOINT = 2;

        /** A port has something to do. */
        public static final int WAKE_UP = 3;

        private Timer() {}

        public static int kind(long timer) {
            return (int) (timer >>> KIND_SHIFT);
        }
    }

    /**
     * Unless wake-ups must come in order, they are no timers within their window: a port does what was due when it is next looked
     * at, or at the end of the window. That gives the same results, if nothing watches the port meanwhile.
     */
    public RegionEvents(WindowGrid grid, boolean wakesInOrder, IntToLongFunction tailOfPacket) {
        this.grid = grid;
        this.wakesInOrder = wakesInOrder;
        this.tailOfPacket = tailOfPacket;
        heads = new EventCalendar(grid);
        credits = new EventCalendar(grid);
        timers = new EventCalendar(grid);
    }

    /** The packet, port or switch of an event or an entry. */
    public static int subject(long event) {
        return (int) event & ((1 << PACKET_BITS) - 1);
    }

    /** Of a head, or its entry. */
    public static int input(long head) {
        return (int) (head >>> PACKET_BITS) & ((1 << INPUT_BITS) - 1);
    }

    /** A packet's row depends on the division into regions, so it must not decide between two from the same input. */
    private boolean precedes(long timer, long other) {
        return ((timer ^ other) >>> PACKET_BITS == 0 && Timer.kind(timer) == Timer.RETRY)
                ? tailOfPacket.applyAsLong(subject(timer)) < tailOfPacket.applyAsLong(subject(other))
                : timer < other;
    }

    /** The event that a packet's head has come in by a local port, and passed the latency of the switch. */
    public static long head(int input, int packet) {
        return (long) input << PACKET_BITS | packet;
    }

    /** From pairs of a time and a {@link #head}. */
    public void addHeads(LongBatch pairs) {
        heads.addAll(pairs);
    }

    /** From pairs of a time and a credit. */
    public void addCredits(LongBatch pairs) {
        credits.addAll(pairs);
    }

    public void addRetry(long time, int input, int packet) {
        add(time, (long) Timer.RETRY << KIND_SHIFT | head(input, packet));
    }

    public void addTimer(long time, int kind, int subject) {
        add(time, (long) kind << KIND_SHIFT | subject);
    }

    private void add(long time, long timer) {
        if (time >= end) {
            timers.add(time, timer);
        } else if (Timer.kind(timer) == Timer.WAKE_UP && !wakesInOrder) {
            portsDue.add(subject(timer));
        } else {
            timersDue.add(time, timer);
        }
    }

    /** A time from the given one on, before which nothing is due. */
    public long nextTime(long from) {
        return Math.max(from, Math.min(heads.nextTime(), Math.min(credits.nextTime(), timers.nextTime())));
    }

    /** Begins what is left of the window in which a time lies, up to a limit. */
    public void beginWindow(long now, long limit) {
        window = now / grid.length();
        long start = windowStart();
        end = Math.min(limit, start + grid.length());
        portsDue.truncate(0);
        LongBatch due = timers.take(window, end);
        for (int i = 0; i < due.size(); i++) {
            add(start + WindowGrid.offset(due.get(i)), WindowGrid.event(due.get(i)));
        }
    }

    /** From which the offsets of entries count. */
    public long windowStart() {
        return window * grid.length();
    }

    public long windowEnd() {
        return end;
    }

    public LongBatch takeHeads() {
        return heads.take(window, end);
    }

    public LongBatch takeCredits() {
        return credits.take(window, end);
    }

    /** Within this window; {@link Long#MAX_VALUE} if there is none. */
    public long nextTimer() {
        return timersDue.nextTime();
    }

    public long takeTimer() {
        return timersDue.remove();
    }

    /** The ports that may have something to do in this window, some more than once. It grows while they do it. */
    public IntList portsDue() {
        return portsDue;
    }

    /** Between windows, all credits on their way back. */
    public LongStream creditsUnderWay() {
        return credits.events();
    }
}
