package dev.heddle.engine.flit.state;

import dev.heddle.throttle.PortCounters;
import java.util.function.IntUnaryOperator;

/** The counters of the flit engine's ports, by the numbers that these have without reroute buffers. */
public record FlitPortCounters(IntUnaryOperator inEngine, OutputChannels outputs) implements PortCounters {
    @Override
    public boolean isUp(int port) {
        return !outputs.isDown(inEngine.applyAsInt(port));
    }

    @Override
    public long forwarded(int port) {
        return outputs.flitsSent(inEngine.applyAsInt(port));
    }

    @Override
    public double occupancy(int port, int lane) {
        return outputs.shareInUse(inEngine.applyAsInt(port));
    }
}
