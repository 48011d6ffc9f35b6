package dev.heddle.engine.flit.state;

import dev.heddle.fault.FaultSchedule;
import dev.heddle.topology.Network;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Divides the switches into regions, each a range of their numbers, and chooses how many threads run them. A region is
 * small enough for its state to stay in a core's cache. A host belongs to the region of its switch.
 */
public final class RegionPartition {
    /** With their arbiters and packets, about half a megabyte. */
    private static final int CHANNELS_PER_REGION = 1 << 13;
    /** With fewer, a thread would spend more time on meeting the others than it saves them. */
    private static final int LEAST_PORTS_PER_THREAD = 1 << 11;

    private static final int MOST_REGIONS = 1 << 10;
    /** Each region has calendars as long as the longest way. In all, this many cycles of them take up to 200 MB. */
    private static final int MOST_CALENDAR_CYCLES = 1 << 22;

    private static final int BLOCK_BITS = 6;
    /** A cut may move by this share of a thread's ports to cross fewer links. */
    private static final double SLACK = 0.02;

    private final Network network;
    private final int threads;
    /** One more than there are regions. */
    private final int[] firstPort;
    /** The region in which each block of switch ports begins. */
    private final int[] regionOfBlock;

    /** A region may be empty. There are at least as many as threads. */
    public RegionPartition(FlitFabric fabric, int regions, int threads) {
        this.network = fabric.network();
        this.threads = threads;
        firstPort = cuts(fabric, regions, threads);
        regionOfBlock = new int[(network.switchPorts() >> BLOCK_BITS) + 1];
        for (int block = 1; block < regionOfBlock.length; block++) {
            regionOfBlock[block] =
                    search(regionOfBlock[block - 1], Math.min(block << BLOCK_BITS, network.switchPorts() - 1));
        }
    }

    /** On as many of the offered threads as pay. */
    public static RegionPartition of(FlitFabric fabric, Optional<FaultSchedule> faults, int offeredThreads) {
        int ports = fabric.network().switchPorts();
        SwitchDesign design = fabric.design();

        int most = Math.min(
                fabric.routing().seesOtherSwitches() ? 1 : MOST_REGIONS, MOST_CALENDAR_CYCLES / fabric.horizon(faults));
        int threads = Math.max(1, Math.min(Math.min(most, offeredThreads), ports / LEAST_PORTS_PER_THREAD));
        int regions = Math.min(most, (ports << design.channelBits()) / CHANNELS_PER_REGION);
        return new RegionPartition(fabric, Math.max(1, regions / threads) * threads, threads);
    }

    private static int[] cuts(FlitFabric fabric, int regions, int threads) {
        Network network = fabric.network();
        double[] crossing = regions == 1 ? new double[0] : crossing(fabric);
        double size = (double) network.switchPorts() / regions;
        double slack = Math.min(size / 2, SLACK * network.switchPorts() / threads);
        int[] cuts = new int[regions + 1];
        cuts[regions] = network.switchPorts();
        for (int region = 1; region < regions; region++) {
            int ideal = network.switchOf((int) (region * size));
            int best = IntStream.rangeClosed(network.switchOf((int) (region * size - slack)), network.switchOf((int)
                            (region * size + slack)))
                    .boxed()
                    .min(Comparator.<Integer>comparingDouble(s -> crossing[s]).thenComparing(s -> Math.abs(s - ideal)))
                    .orElseThrow();
            cuts[region] = Math.max(cuts[region - 1], network.port(best, 0));
        }
        return cuts;
    }

    /** The links that a cut before each switch would cross. Short ones weigh more: they make regions meet often. */
    private static double[] crossing(FlitFabric fabric) {
        Network network = fabric.network();
        double[] weights = new double[network.switches() + 1];
        network.interSwitchLinks().forEach(port -> {
            double weight = Math.scalb(1.0, -Math.getExponent(fabric.latency().of(network, port)));
            weights[network.switchOf(port) + 1] += weight;
            weights[network.neighbour(port) + 1] -= weight;
        });
        for (int s = 1; s < weights.length; s++) {
            weights[s] += weights[s - 1];
        }
        return weights;
    }

    public int regions() {
        return firstPort.length - 1;
    }

    public int threads() {
        return threads;
    }

    public int firstPort(int region) {
        return firstPort[region];
    }

    public int switchPorts(int region) {
        return firstPort[region + 1] - firstPort[region];
    }

    public int regionOf(int switchPort) {
        return search(regionOfBlock[switchPort >> BLOCK_BITS], switchPort);
    }

    private int search(int from, int switchPort) {
        int region = from;
        while (switchPort >= firstPort[region + 1]) {
            region++;
        }
        return region;
    }

    public int regionOfHost(int host) {
        return network.switchOfEndpoint(host) == Network.NONE ? 0 : regionOf(network.peer(network.endpointPort(host)));
    }

    /** Whether the link out of a port leads to another region. */
    public boolean isBorder(int port) {
        return network.joinsSwitches(port) && regionOf(port) != regionOf(network.peer(port));
    }
}
