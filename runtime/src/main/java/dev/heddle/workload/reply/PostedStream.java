package dev.heddle.workload.reply;

import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.PacketStream;
import java.util.ArrayDeque;
import java.util.Queue;

/** The packets that a closed loop has given to one endpoint, in the order of time. */
public final class PostedStream extends PacketStream {
    private final Queue<Packet> later = new ArrayDeque<>(1);

    private record Packet(long time, int destination, int size, int ticket) {}

    public void post(long created, int to, int packetSize, int packetTicket) {
        later.add(new Packet(created, to, packetSize, packetTicket));
        if (time == ArrivalProcess.NEVER) {
            advance();
        }
    }

    @Override
    public void advance() {
        Packet next = later.poll();
        time = next == null ? ArrivalProcess.NEVER : next.time();
        if (next != null) {
            destination = next.destination();
            size = next.size();
            ticket = next.ticket();
        }
    }

    @Override
    public double meanGap() {
        return Double.POSITIVE_INFINITY;
    }
}
