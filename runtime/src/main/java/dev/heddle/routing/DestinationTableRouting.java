package dev.heddle.routing;

import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** Forwarding by a table of one port per switch and destination host. A destination's row is built when it is first used. */
public final class DestinationTableRouting implements RecomputableRouting, DestinationTable {
    private final ChannelRange anyChannel;
    private final boolean deadlockFree;
    private final Function<Network, RowBuilder> builderFor;
    private final RowBuilder builder;
    private final boolean afterFaults;
    /** By destination, the local port of each switch. */
    private final AtomicReferenceArray<short[]> rows;

    /** Makes the rows of one network's table, on one thread at a time. */
    public interface RowBuilder {
        /** Hands over the row of a destination, and any others that it makes on the way, each with its host. */
        void buildUpTo(int destination, ObjIntConsumer<short[]> rows);

        /** See {@link DestinationTable#cost}. */
        long cost(int destination);
    }

    public DestinationTableRouting(
            RoutingContext context, boolean deadlockFree, Function<Network, RowBuilder> builderFor, ProblemSite site) {
        this(withinLimit(context, site), context.allChannels(), deadlockFree, builderFor, false);
    }

    private DestinationTableRouting(
            Network network,
            ChannelRange anyChannel,
            boolean deadlockFree,
            Function<Network, RowBuilder> builderFor,
            boolean afterFaults) {
        this.anyChannel = anyChannel;
        this.deadlockFree = deadlockFree;
        this.builderFor = builderFor;
        this.afterFaults = afterFaults;
        builder = builderFor.apply(network);
        rows = new AtomicReferenceArray<>(network.endpoints());
    }

    private static Network withinLimit(RoutingContext context, ProblemSite site) {
        context.requireTable(context.network().endpoints(), "hosts", site);
        return context.network();
    }

    @Override
    public RecomputableRouting on(Network remains) {
        return new DestinationTableRouting(remains, anyChannel, deadlockFree, builderFor, true);
    }

    @Override
    public boolean binds(int channel) {
        return true;
    }

    @Override
    public void route(Hop hop) {
        hop.offer(get(hop.switchId(), hop.destination()), anyChannel, Hop.PREFERRED, afterFaults);
    }

    @Override
    public int get(int switchId, int destination) {
        return row(destination)[switchId];
    }

    /** The local port of each switch. Do not change it. */
    public short[] row(int destination) {
        short[] row = rows.get(destination);
        return row == null ? build(destination) : row;
    }

    private synchronized short[] build(int destination) {
        if (rows.get(destination) == null) {
            builder.buildUpTo(destination, (row, host) -> rows.set(host, row));
        }
        return rows.get(destination);
    }

    @Override
    public long cost(int destination) {
        return builder.cost(destination);
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return deadlockFree;
    }
}
