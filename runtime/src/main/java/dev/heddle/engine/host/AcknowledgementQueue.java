package dev.heddle.engine.host;

import dev.heddle.workload.traffic.Delivery;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The acknowledgements that wait at one endpoint. Each is a short packet on the lane of its data, which goes ahead of the
 * endpoint's own data and is like any other from there on. Of those for the same source and lane, only the last is sent.
 */
public final class AcknowledgementQueue {
    private final Map<Recipient, Delivery> waiting = new LinkedHashMap<>();
    private long sent;

    private record Recipient(int endpoint, int lane) {}

    void add(Delivery data) {
        Delivery acknowledgement = data.copy();
        acknowledgement.flow = Delivery.ACKNOWLEDGEMENT;
        acknowledgement.message = Delivery.NO_MESSAGE;
        acknowledgement.source = data.destination;
        acknowledgement.destination = data.source;
        waiting.put(new Recipient(data.source, data.lane), acknowledgement);
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Removes the first on a lane that can send. The engine gives it its size. */
    public @Nullable Delivery take(IntPredicate laneCanSend) {
        for (Iterator<Delivery> rest = waiting.values().iterator(); rest.hasNext(); ) {
            Delivery acknowledgement = rest.next();
            if (laneCanSend.test(acknowledgement.lane)) {
                rest.remove();
                sent++;
                return acknowledgement;
            }
        }
        return null;
    }

    void clear() {
        waiting.clear();
    }

    long sent() {
        return sent;
    }
}
