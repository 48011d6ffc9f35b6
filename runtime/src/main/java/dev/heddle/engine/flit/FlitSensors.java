package dev.heddle.engine.flit;

import dev.heddle.throttle.Sensors;
import java.util.function.IntUnaryOperator;

/** The counters of the flit engine's ports, by the numbers that these have without sidings. */
record FlitSensors(IntUnaryOperator inEngine, OutputChannels outputs) implements Sensors {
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
