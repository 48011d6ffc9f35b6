package dev.heddle.engine.host;

import dev.heddle.metric.TrafficCounters;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.Delivery;
import org.apache.commons.rng.UniformRandomProvider;

/** What one traffic or job has to send from one endpoint. An engine takes its packets one at a time, from the front. */
public abstract class PacketSource {
    final int endpoint;
    final int flow;

    /** Where its packets are counted. */
    HostRegion region;

    /** Apart from the stream of its packets, so that what a host creates never depends on how the fabric treats it. */
    private final UniformRandomProvider seeds;

    PacketSource(int endpoint, int flow, long seed, HostRegion region) {
        this.endpoint = endpoint;
        this.flow = flow;
        this.region = region;
        seeds = RandomStreams.of(seed, flow, endpoint, 1);
    }

    /** For one that stands in front of another. */
    PacketSource(PacketSource same) {
        endpoint = same.endpoint;
        flow = same.flow;
        region = same.region;
        seeds = same.seeds;
    }

    public final int endpoint() {
        return endpoint;
    }

    /** See {@link Delivery#flow}. */
    public final int flow() {
        return flow;
    }

    /** A fresh seed, for the random choices of one packet or of the endpoint. */
    public final int seed() {
        return seeds.nextInt();
    }

    /** Whether a packet is waiting. Call it before asking about that packet or taking it, at the same time. */
    public abstract boolean poll(long now);

    /** Since when the front packet has waited or, if none waits, when the next will come, as far as that is known. */
    public abstract long readyAt();

    public abstract int destination();

    /** In flits, or bytes on the wire. */
    public abstract int size();

    /** See {@link Delivery#message}. */
    public abstract int message();

    /** Removes the front packet, and returns the time from which its latency counts. */
    public abstract long take(long now);

    /** Whether nothing that the fabric or a job does can change its packets, so that an engine may take them before their time. */
    public boolean isKnownInAdvance() {
        return false;
    }

    /** Drops all that waits, since the endpoint's link has gone down. */
    abstract void dropAll(long now);

    final TrafficCounters counters() {
        return region.counters(flow);
    }
}
