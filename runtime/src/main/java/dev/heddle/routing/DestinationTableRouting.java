package dev.heddle.routing;

import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Forwarding by a table of one port per switch and destination host, which is built when first used. */
public final class DestinationTableRouting implements RecomputableRouting {
    private final Network network;
    private final ChannelRange anyChannel;
    private final boolean deadlockFree;
    private final Function<Network, short[]> builder;
    private final boolean afterFaults;
    private volatile short @Nullable [] ports;

    /** The builder puts the local port of switch s for host h at {@code s * hosts + h}. */
    public DestinationTableRouting(
            RoutingContext context, boolean deadlockFree, Function<Network, short[]> builder, ProblemSite site) {
        this.network = context.network();
        this.anyChannel = context.allChannels();
        this.deadlockFree = deadlockFree;
        this.builder = builder;
        afterFaults = false;
        context.requireTable(network.hosts(), "hosts", site);
    }

    private DestinationTableRouting(DestinationTableRouting original, Network remains) {
        network = remains;
        anyChannel = original.anyChannel;
        deadlockFree = original.deadlockFree;
        builder = original.builder;
        afterFaults = true;
    }

    @Override
    public RecomputableRouting on(Network remains) {
        return new DestinationTableRouting(this, remains);
    }

    @Override
    public boolean binds(int channel) {
        return true;
    }

    /**
     * Spreads destinations over equally good ports: each takes the port that carries the fewest host pairs so far.
     * Costs O(hosts * ports).
     */
    public static short[] balanced(Network network, IntFunction<CostsToSwitch> descents) {
        short[] table = new short[network.switches() * network.hosts()];
        long[] pairs = new long[network.switchPorts()];
        int[] attached = network.hostsPerSwitch();
        for (int target : IntStream.range(0, network.switches())
                .filter(s -> attached[s] > 0)
                .toArray()) {
            CostsToSwitch descent = descents.apply(target);
            int[] order = descent.farthestFirst(network.switches());
            for (int host : network.hostsOn(target)) {
                table[target * network.hosts() + host] = (short) network.exitPort(host);
                int[] senders = attached.clone();
                for (int i = 0; i < order.length - 1; i++) {
                    int best = leastUsed(network, order[i], descent, pairs);
                    table[order[i] * network.hosts() + host] = (short) network.localPort(best);
                    pairs[best] += senders[order[i]];
                    senders[network.neighbour(best)] += senders[order[i]];
                }
            }
        }
        return table;
    }

    private static int leastUsed(Network network, int s, CostsToSwitch descent, long[] pairs) {
        int best = Network.NONE;
        for (int port = network.port(s, 0); port < network.port(s + 1, 0); port++) {
            if (network.neighbour(port) != Network.NONE
                    && descent.allowed().test(port)
                    && (best == Network.NONE || pairs[port] < pairs[best])) {
                best = port;
            }
        }
        return best;
    }

    @Override
    public void route(Hop hop) {
        short[] table = ports;
        hop.offer(
                (table == null ? build() : table)[hop.switchId() * network.hosts() + hop.destination()],
                anyChannel,
                Hop.PREFERRED,
                afterFaults);
    }

    private synchronized short[] build() {
        short[] table = ports;
        if (table == null) {
            table = builder.apply(network);
            ports = table;
        }
        return table;
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return deadlockFree;
    }
}
