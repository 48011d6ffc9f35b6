package dev.heddle.engine.host.loop;

import static java.util.Objects.requireNonNull;

import dev.heddle.workload.reply.PostedStream;
import dev.heddle.workload.reply.ReplyWorkload;
import dev.heddle.workload.trace.TraceProgress;
import dev.heddle.workload.trace.TraceWorkload;
import dev.heddle.workload.traffic.Delivery;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Makes the replies, frees the places of outstanding packets, and releases the packets of traces that wait for others.
 * Like the jobs, it runs between an engine's rounds. A lost packet frees whatever waited for it, and gets no reply.
 */
public final class ClosedLoops {
    private static final int NONE = -1;

    private final List<Workload> traffics;
    private final Listener listener;

    /** By traffic: the one that answers it, its streams by endpoint, and for a trace how far its rows have got. */
    private final int[] answeredBy;

    private final List<Map<Integer, PacketStream>> streams = new ArrayList<>();
    private final Map<Integer, TraceProgress> traces = new HashMap<>();
    private final Map<PacketStream, UniformRandomProvider> replySizes = new HashMap<>();

    private final Queue<PacketEnd> ends = new PriorityQueue<>(PacketEnd.ORDER);
    private final Queue<Creation> creations =
            new PriorityQueue<>(Comparator.comparingLong(Creation::time).thenComparingLong(Creation::order));

    /** By the number in a reply's ticket, when its request was created. */
    private final List<Long> requestTimes = new ArrayList<>();

    private final Deque<Integer> freeNumbers = new ArrayDeque<>();
    private long replies;

    /** The hosts, as a closed loop acts on them. */
    public interface Listener {
        void wake(int endpoint, long time);

        /** The time is that of the reply's {@link PacketEnd}. */
        void answered(int replies, long requestCreated, long time);
    }

    /** The number is a row of a trace, or a place in {@link #requestTimes}. */
    private record Creation(long time, long order, int flow, int source, int destination, int size, int number) {}

    public ClosedLoops(List<Workload> traffics, Listener listener) {
        this.traffics = traffics;
        this.listener = listener;
        answeredBy = new int[traffics.size()];
        Arrays.fill(answeredBy, NONE);
        for (int flow = 0; flow < traffics.size(); flow++) {
            int own = flow;
            streams.add(new HashMap<>());
            if (traffics.get(flow) instanceof ReplyWorkload reply) {
                answeredBy[reply.answered] = flow;
            } else if (traffics.get(flow) instanceof TraceWorkload trace && trace.isClosedLoop()) {
                traces.put(
                        flow,
                        new TraceProgress(
                                trace,
                                (row, time, source, destination, size) ->
                                        creations.add(new Creation(time, row, own, source, destination, size, row))));
            }
        }
    }

    /** Whether it must hear of the end of each packet of a traffic or job. */
    public boolean follows(int flow) {
        return flow >= 0
                && flow < traffics.size()
                && (answeredBy[flow] != NONE || traffics.get(flow).isClosedLoop());
    }

    /** In place of {@link Workload#open}. */
    public PacketStream open(int flow, int endpoint, long horizon, UniformRandomProvider random) {
        Workload traffic = traffics.get(flow);
        PacketStream stream = traces.containsKey(flow) ? new PostedStream() : traffic.open(endpoint, horizon, random);
        if (traffic instanceof SyntheticWorkload limited && limited.isClosedLoop()) {
            stream = new LimitedStream(stream, limited.outstanding());
        } else if (traffic instanceof ReplyWorkload) {
            replySizes.put(stream, random);
        }
        streams.get(flow).put(endpoint, stream);
        return stream;
    }

    public void add(PacketEnd end) {
        ends.add(end);
    }

    /** {@link Long#MAX_VALUE} if it has nothing to do. */
    public long nextTime() {
        return Math.min(
                ends.isEmpty() ? Long.MAX_VALUE : ends.element().time(),
                creations.isEmpty() ? Long.MAX_VALUE : creations.element().time());
    }

    /** It has heard of all ends before the given time. */
    public void runBefore(long time) {
        while (!ends.isEmpty() && ends.element().time() < time) {
            react(ends.remove());
        }
        while (!creations.isEmpty() && creations.element().time() < time) {
            Creation packet = creations.remove();
            ((PostedStream) stream(packet.flow(), packet.source()))
                    .post(packet.time(), packet.destination(), packet.size(), swap(packet.number()));
            listener.wake(packet.source(), packet.time());
        }
    }

    /** Between a number from 0 and its ticket, either way. */
    private static int swap(int numberOrTicket) {
        return Delivery.NO_MESSAGE - 1 - numberOrTicket;
    }

    private PacketStream stream(int flow, int endpoint) {
        return requireNonNull(streams.get(flow).get(endpoint));
    }

    private void react(PacketEnd end) {
        TraceProgress trace = traces.get(end.flow());
        if (trace != null) {
            trace.ended(swap(end.ticket()), end.time());
        }
        if (traffics.get(end.flow()) instanceof ReplyWorkload reply) {
            if (!end.isLost()) {
                listener.answered(end.flow(), requestTimes.get(swap(end.ticket())), end.time());
            }
            freeNumbers.push(swap(end.ticket()));
            release(reply.answered, end.destination(), end.time());
        } else if (answeredBy[end.flow()] == NONE || end.isLost()) {
            release(end.flow(), end.source(), end.time());
        } else {
            answer(end, answeredBy[end.flow()]);
        }
    }

    private void answer(PacketEnd request, int flow) {
        if (freeNumbers.isEmpty()) {
            freeNumbers.push(requestTimes.size());
            requestTimes.add(0L);
        }
        int number = freeNumbers.pop();
        requestTimes.set(number, request.created());
        ReplyWorkload reply = (ReplyWorkload) traffics.get(flow);
        int size = reply.drawSize(requireNonNull(replySizes.get(stream(flow, request.destination()))));
        creations.add(new Creation(
                request.time() + reply.delay,
                replies++,
                flow,
                /* source= */ request.destination(),
                /* destination= */ request.source(),
                size,
                number));
    }

    private void release(int flow, int endpoint, long time) {
        if (stream(flow, endpoint) instanceof LimitedStream limited && limited.release(time)) {
            listener.wake(endpoint, limited.time);
        }
    }
}
