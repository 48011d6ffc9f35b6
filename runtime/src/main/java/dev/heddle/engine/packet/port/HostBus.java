package dev.heddle.engine.packet.port;

/**
 * The path from a host's memory to its port, which has the rate of its injection limit. It carries one packet at a time,
 * and the lanes that have one get equal numbers of bytes, by start-time fair queueing (Goyal, Vin and Cheng, 1996).
 */
final class HostBus {
    private final double picosPerByte;

    /** By lane, the virtual time at which its next packet may start. Virtual time counts the bytes of a lane that never rests. */
    private final long[] nextStart;

    private long virtualTime;
    private long freeAt;

    HostBus(double bytesPerPico, int lanes) {
        picosPerByte = 1 / bytesPerPico;
        nextStart = new long[lanes];
    }

    long freeAt() {
        return freeAt;
    }

    /** Given one bit for each lane that has a packet, and at least one. */
    int nextLane(int ready) {
        int best = Integer.numberOfTrailingZeros(ready);
        for (int rest = ready & (ready - 1); rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            best = nextStart[lane] < nextStart[best] ? lane : best;
        }
        return best;
    }

    void carry(int lane, int bytes, long now) {
        virtualTime = Math.max(virtualTime, nextStart[lane]);
        nextStart[lane] = virtualTime + bytes;
        freeAt = now + (long) (bytes * picosPerByte + 0.5);
    }
}
