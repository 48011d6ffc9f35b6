package dev.heddle.workload.traffic;

import dev.heddle.rule.ProblemSite;
import dev.heddle.value.MeasurementWindow;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** One traffic, fitted to a fabric. Stateless: each run opens its own sources. */
public abstract class Workload {
    /** In place of a limit on the packets that wait at a source. */
    public static final int UNBOUNDED = 0;

    /** Any of the sources may send to any of the destinations. */
    public record Flows(List<Integer> sources, List<Integer> destinations) {}

    protected Workload() {}

    /** All the pairs between which it may send. */
    public abstract Stream<Flows> flows();

    /** The endpoints that send, in rising order. */
    public abstract IntStream senders();

    /** The sizes of its packets on the wire; they may repeat. */
    public abstract IntStream sizes();

    /** The time by which all packets are created, for a traffic that has an end. In a closed loop it is a guess. */
    public OptionalLong end() {
        return OptionalLong.empty();
    }

    /** Whether it offers the same from time 0 until a window ends. */
    public boolean isSteadyThrough(MeasurementWindow window) {
        return false;
    }

    /** Whether the creation of some of its packets waits for the arrival of others. */
    public boolean isClosedLoop() {
        return false;
    }

    /** Warns of traffic that the window misses. */
    public abstract void checkAgainst(MeasurementWindow window, ProblemSite site);

    /** The packets that may wait at one source; {@link #UNBOUNDED} for any number. */
    public int queueLimit() {
        return UNBOUNDED;
    }

    public abstract PacketStream open(int endpoint, long horizon, UniformRandomProvider random);

    /** Whether any packet may go to the endpoint. */
    public abstract boolean sendsTo(int endpoint);
}
