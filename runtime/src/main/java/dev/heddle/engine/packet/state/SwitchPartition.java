package dev.heddle.engine.packet.state;

import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Divides the switches into regions, one for each thread. Each region gets a like share of every tier, so the work is even and
 * the pods of a tree stay whole. An endpoint belongs to the region of its switch.
 */
public final class SwitchPartition {
    /** With fewer, a thread would spend more time on meeting the others than it saves them. */
    private static final int LEAST_PORTS_PER_THREAD = 1 << 11;

    /** Each pair of regions has its own mailboxes. */
    private static final int MOST_THREADS = 64;

    private final Network network;
    private final int regions;
    private final int threads;
    private final byte[] regionOfSwitch;
    private final byte[] regionOfPort;

    /** A region may be empty. There are at least as many as threads. */
    public SwitchPartition(Network network, int regions, int threads) {
        this.network = network;
        this.regions = regions;
        this.threads = threads;
        int[] tiers = SwitchTiers.of(network);
        regionOfSwitch = new byte[network.switches()];
        IntStream.range(0, network.switches())
                .boxed()
                .collect(Collectors.groupingBy(s -> tiers[s]))
                .values()
                .forEach(this::divide);
        regionOfPort = new byte[network.ports()];
        for (int port = 0; port < network.ports(); port++) {
            int switchId = network.isEndpoint(port) ? network.neighbour(port) : network.switchOf(port);
            regionOfPort[port] = switchId == Network.NONE ? 0 : regionOfSwitch[switchId];
        }
    }

    /** On as many of the offered threads as pay. */
    public static SwitchPartition of(Network network, int offeredThreads) {
        int threads = Math.max(
                1, Math.min(Math.min(MOST_THREADS, offeredThreads), network.switchPorts() / LEAST_PORTS_PER_THREAD));
        return new SwitchPartition(network, threads, threads);
    }

    private void divide(List<Integer> tier) {
        for (int i = 0; i < tier.size(); i++) {
            regionOfSwitch[tier.get(i)] = (byte) (i * regions / tier.size());
        }
    }

    public int regions() {
        return regions;
    }

    public int threads() {
        return threads;
    }

    public int regionOfSwitch(int switchId) {
        return regionOfSwitch[switchId];
    }

    public int regionOfPort(int port) {
        return regionOfPort[port];
    }

    public int regionOfEndpoint(int endpoint) {
        return regionOfPort[network.endpointPort(endpoint)];
    }
}
