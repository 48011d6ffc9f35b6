package dev.heddle.throttle;

import dev.heddle.routing.HopCounts;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/**
 * The figures of a fabric from which throttles derive their constants. Sizes are in flits, or bytes on the wire.
 *
 * @param hops the mean number of switches on a shortest path between two hosts
 * @param hopTime the mean ticks that an empty switch and the link after it take
 * @param links between switches, each direction counted
 * @param channels on which a host can start a packet; with InfiniBand, within one lane
 * @param buffer of each of those
 */
public record FabricScale(double hops, double hopTime, int links, int hosts, int channels, int buffer) {
    private static final int SAMPLED_HOSTS = 16;

    /** Takes a few searches of the whole network. */
    public static FabricScale of(Network network, LinkLatency latency, long switchTime, int channels, int buffer) {
        int[] homes = IntStream.range(0, network.endpoints())
                .map(network::switchOfEndpoint)
                .filter(s -> s != Network.NONE)
                .toArray();
        HopCounts counts = new HopCounts(network);
        double distance = IntStream.range(0, Math.min(SAMPLED_HOSTS, homes.length))
                .mapToObj(
                        i -> counts.to(homes[(int) ((long) i * homes.length / Math.min(SAMPLED_HOSTS, homes.length))]))
                .flatMapToInt(toTarget -> IntStream.of(homes).map(home -> toTarget[home]))
                .filter(links -> links != HopCounts.UNREACHABLE)
                .average()
                .orElse(0);
        IntSummaryStatistics links = network.linkedPorts()
                .filter(port -> !network.isEndpoint(port) && network.joinsSwitches(port))
                .map(port -> latency.of(network, port))
                .summaryStatistics();
        return new FabricScale(
                distance + 1,
                (double) switchTime + links.getAverage(),
                (int) links.getCount(),
                homes.length,
                channels,
                buffer);
    }

    /** The load at which uniform traffic would fill all links between switches, and at most 1. */
    double capacity() {
        return links == 0 ? 1 : Math.min(1, links / (hosts * (hops - 1)));
    }

    /** What a switch can hold of one host's data. */
    double portBuffer() {
        return (double) channels * buffer;
    }
}
