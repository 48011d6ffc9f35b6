package dev.heddle.engine.packet.state;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.throttle.PortCounters;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;

/**
 * The sending side of every link, each a row of one flat table. Regions share it, and each uses only the rows of its own ports.
 * Lane l has the channels from {@code l * classes}, one for each class of the routing.
 */
public final class PortTable implements PortCounters {
    /** What a port is busy until while its link is down. */
    public static final long DOWN = Long.MAX_VALUE;

    public static final int NONE = -1;

    private static final int BUSY_UNTIL = 0;
    private static final int WAKE_AT = 1;
    private static final BitField WAITING_LANES = new BitField(2, 0, 32);
    private static final BitField LISTENING = WAITING_LANES.then(2);
    private static final int FIRST_CREDIT = 3;
    private static final int PICOS_PER_BYTE = 4;
    private static final int BYTES_SENT = 5;
    private static final int BLOCKS_SENT = 6;
    private static final int LAST_START = 7;
    private static final int EARLY_INPUTS = 8;
    private static final int CHANNELS = 9;

    // For each channel.
    private static final int CREDITS = 0;
    private static final int LAST_FRONT = 1;
    private static final int QUEUED_BLOCKS = 2;
    private static final int CHANNEL_STRIDE = 3;

    /** By {@link #backlogOf}, the blocks that wait; only if they are measured. */
    public final TimeWeightedCounters backlogs;

    private final PortHardware hardware;
    private final boolean measuresBacklogs;
    private final int lanes;
    private final int classes;
    private final int stride;
    private final long[] table;

    public PortTable(
            PortHardware hardware, int lanes, int classes, MeasurementWindow window, boolean measuresBacklogs) {
        this.hardware = hardware;
        this.measuresBacklogs = measuresBacklogs;
        this.lanes = lanes;
        this.classes = classes;
        Network network = hardware.network();
        stride = CHANNELS + CHANNEL_STRIDE * lanes * classes;
        table = new long[Math.multiplyExact(network.ports(), stride)];
        backlogs = new TimeWeightedCounters(measuresBacklogs ? network.ports() * lanes : 0, window);
        for (int port = 0; port < network.ports(); port++) {
            int row = port * stride;

            table[row + WAKE_AT] = Long.MAX_VALUE;
            table[row + FIRST_CREDIT] = NONE;
            setShare(port, 1);
            for (int channel = 0; channel < lanes * classes; channel++) {
                table[cell(port, channel) + CREDITS] = hardware.bufferBlocks();
                table[cell(port, channel) + LAST_FRONT] = NONE;
            }
        }
    }

    private int cell(int port, int channel) {
        return port * stride + CHANNELS + CHANNEL_STRIDE * channel;
    }

    /** Reads both ends of what a packet on the first channel needs of a row, to have that in the cache. */
    public long touch(int port) {
        return table[port * stride] + table[cell(port, 0) + QUEUED_BLOCKS];
    }

    public int lanes() {
        return lanes;
    }

    public int classes() {
        return classes;
    }

    public long busyUntil(int port) {
        return table[port * stride + BUSY_UNTIL];
    }

    /** The later of a time and {@link #busyUntil}. Math.max of longs is a branch, which a half-loaded link makes unpredictable. */
    public long freeFrom(int port, long time) {
        long idle = time - busyUntil(port);
        return time - (idle & (idle >> (Long.SIZE - 1)));
    }

    public void busyUntil(int port, long value) {
        table[port * stride + BUSY_UNTIL] = value;
    }

    /** When it next has something to do; any other wake-up that is still pending is stale. */
    public long wakeAt(int port) {
        return table[port * stride + WAKE_AT];
    }

    public void wakeAt(int port, long value) {
        table[port * stride + WAKE_AT] = value;
    }

    /** One bit for each lane that has a backlog. */
    public int waitingLanes(int port) {
        return WAITING_LANES.get(table, port * stride);
    }

    /** The first of the credits that reach it later in this window, or {@link #NONE}. */
    public int firstCredit(int port) {
        return (int) table[port * stride + FIRST_CREDIT];
    }

    public void firstCredit(int port, int value) {
        table[port * stride + FIRST_CREDIT] = value;
    }

    public long bytesSent(int port) {
        return table[port * stride + BYTES_SENT];
    }

    /** Whether a returning credit must wake it. */
    public boolean isListening(int port) {
        return LISTENING.get(table, port * stride) != 0;
    }

    public void listen(int port, boolean listening) {
        LISTENING.set(table, port * stride, listening ? 1 : 0);
    }

    /** Of its full rate, at which the link runs. */
    public void setShare(int port, double share) {
        table[port * stride + PICOS_PER_BYTE] = Double.doubleToRawLongBits(1 / (share * hardware.linkRate(port)));
    }

    /** How long a packet of that size takes to pass onto the link. */
    public long wireTime(int port, int bytes) {
        return (long) (bytes * Double.longBitsToDouble(table[port * stride + PICOS_PER_BYTE]) + 0.5);
    }

    /** How long the link takes for one lane's buffer. */
    public long bufferTime(int port) {
        return wireTime(port, hardware.bufferBlocks() * InfiniBandStandard.BLOCK_BYTES);
    }

    /** Whether it has neither a backlog nor a credit to wait for. */
    public boolean isQuiet(int port) {
        return table[port * stride + WAITING_LANES.word()] == 0;
    }

    /** One bit for each input, modulo 64, that may have a packet which has been given its start and still waits for it. */
    public long earlyInputs(int port, long now) {
        return table[port * stride + EARLY_INPUTS] & (now - table[port * stride + LAST_START]) >> (Long.SIZE - 1);
    }

    public void noteEarlyStart(int port, long inputs, long start) {
        table[port * stride + EARLY_INPUTS] = inputs;
        table[port * stride + LAST_START] = start;
    }

    /** Gives a packet the link from its start, and the credits of a channel. Returns when its end leaves. */
    public long occupy(int port, int channel, int bytes, long start) {
        int row = port * stride;
        int blocks = InfiniBandStandard.blocks(bytes);
        long end = start + wireTime(port, bytes);
        table[cell(port, channel) + CREDITS] -= blocks;
        table[row + BLOCKS_SENT] += blocks;
        table[row + BYTES_SENT] += bytes;
        table[row + BUSY_UNTIL] = end;
        return end;
    }

    /** In blocks. */
    public int credits(int port, int channel) {
        return (int) table[cell(port, channel) + CREDITS];
    }

    public void addCredits(int port, int channel, int blocks) {
        table[cell(port, channel) + CREDITS] += blocks;
    }

    /** See {@link InputQueues}. */
    int lastFront(int port, int channel) {
        return (int) table[cell(port, channel) + LAST_FRONT];
    }

    void changeQueue(int port, int lane, int channel, int lastFront, int moreBlocks, long now) {
        table[cell(port, channel) + LAST_FRONT] = lastFront;
        table[cell(port, channel) + QUEUED_BLOCKS] += moreBlocks;
        int backlog = backlog(port, lane);
        WAITING_LANES.set(table, port * stride, (waitingLanes(port) & ~(1 << lane)) | Integer.signum(backlog) << lane);
        if (measuresBacklogs) {
            backlogs.set(backlogOf(port, lane), now, backlog);
        }
    }

    public int backlogOf(int port, int lane) {
        return port * lanes + lane;
    }

    /** The blocks that wait on a lane. */
    public int backlog(int port, int lane) {
        if (classes == 1) {
            return (int) table[cell(port, lane) + QUEUED_BLOCKS];
        }
        long blocks = 0;
        for (int channel = lane * classes; channel < (lane + 1) * classes; channel++) {
            blocks += table[cell(port, channel) + QUEUED_BLOCKS];
        }
        return (int) blocks;
    }

    /** The credits of a channel that the packets in its queue will leave over. */
    public int room(int port, int channel) {
        return isUp(port)
                ? (int) (table[cell(port, channel) + CREDITS] - table[cell(port, channel) + QUEUED_BLOCKS])
                : 0;
    }

    /** What an adaptive routing sees: the blocks that wait here or downstream. */
    public int congestion(int port) {
        long blocks = 0;
        for (int channel = 0; channel < lanes * classes; channel++) {
            blocks += hardware.bufferBlocks()
                    - table[cell(port, channel) + CREDITS]
                    + table[cell(port, channel) + QUEUED_BLOCKS];
        }
        return (int) blocks;
    }

    public boolean isEmptyDownstream(int port, int lane) {
        for (int channel = lane * classes; channel < (lane + 1) * classes; channel++) {
            if (credits(port, channel) < hardware.bufferBlocks()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean isUp(int port) {
        return busyUntil(port) != DOWN;
    }

    @Override
    public long forwarded(int port) {
        return table[port * stride + BLOCKS_SENT];
    }

    @Override
    public double occupancy(int port, int lane) {
        return Math.min(1, (double) backlog(port, lane) / hardware.bufferBlocks());
    }
}
