package dev.heddle.traffic;

import dev.heddle.metric.Window;
import dev.heddle.rule.Site;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** One traffic, fitted to a fabric. Stateless: each run opens its own sources. */
public abstract class Workload {
    Workload() {}

    /** The hosts that send, in rising order. */
    public abstract IntStream senders();

    /** The sizes of its packets on the wire; they may repeat. */
    public abstract IntStream sizes();

    /** The time by which all packets are created, for a traffic that is a fixed list of them. */
    public OptionalLong end() {
        return OptionalLong.empty();
    }

    /** Whether it offers the same from time 0 until a window ends. */
    public boolean isSteadyThrough(Window window) {
        return false;
    }

    /** Warns of traffic that the window misses. */
    public abstract void checkAgainst(Window window, Site site);

    /** The packets that may wait at one source; {@link Source#UNBOUNDED} for any number. */
    int queueLimit() {
        return Source.UNBOUNDED;
    }

    abstract PacketStream open(int host, long horizon, UniformRandomProvider random);
}
