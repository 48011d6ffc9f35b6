package dev.heddle.engine.flit.router;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.LongBatch;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.LinkQueues;
import dev.heddle.engine.flit.state.LinkTable;
import dev.heddle.engine.flit.state.PipelineTiming;
import org.jspecify.annotations.Nullable;

/** The flits and credits under way in one region: all that passes between switches, and never in less than a cycle. */
public final class FlitsInFlight {
    public final ArrivalCalendar flits;
    public final ArrivalCalendar credits;

    private final LinkTable linkTable;
    private final @Nullable LinkQueues queues;
    private int creditsUnderWay;

    // While none of the region's links is degraded, no flit that is ready from that cycle on can be delayed.
    private int degradedPorts;
    private long queuedUntil;

    public FlitsInFlight(LinkTable linkTable) {
        this.linkTable = linkTable;
        this.queues = linkTable.queues;
        flits = new ArrivalCalendar(linkTable.flits, linkTable.horizon);
        credits = new ArrivalCalendar(linkTable.credits, linkTable.horizon);
    }

    /** Sends the flits that have won the crossbar, and a credit for the input channel that each has left. */
    void forward(LongBatch inputs, LongBatch departures, PipelineTiming pipeline) {
        creditsUnderWay += inputs.size();
        if (!linkTable.queuesAlways) {
            queueDelayed(departures, pipeline.flitLeaves);
            flits.sendFromSwitches(departures, pipeline.flitLeaves);
            credits.sendFromSwitches(inputs, pipeline.creditLeaves);
            return;
        }
        for (int i = 0; i < inputs.size(); i++) {
            int input = Flit.channel(inputs.get(i));
            queue(departures.get(i), pipeline.flitLeaves(input));
            credits.send(input, requireNonNull(queues).creditLeaves(linkTable.port(input), pipeline));
        }
    }

    /** Sends the flits of hosts, which never come faster than a sound link takes them. */
    public void inject(LongBatch departures, long ready) {
        queueDelayed(departures, ready);
        flits.sendFromHosts(departures, ready);
    }

    /** Sends those flits that a fault or a notice delays, and leaves the rest in the batch. */
    private void queueDelayed(LongBatch departures, long ready) {
        if (queues == null || (degradedPorts == 0 && ready >= queuedUntil)) {
            return;
        }
        int kept = 0;
        for (int i = 0, end = departures.size(); i < end; i++) {
            long flit = departures.get(i);
            int port = linkTable.port(Flit.channel(flit));
            if (queues.delays(port, ready)) {
                queue(flit, ready);
                queuedUntil = Math.max(queuedUntil, queues.freeFrom(port));
            } else {
                departures.set(kept++, flit);
            }
        }
        departures.resize(kept);
    }

    private void queue(long flit, long ready) {
        flits.send(flit, requireNonNull(queues).flitLeaves(linkTable.port(Flit.channel(flit)), ready));
    }

    /** Of its full rate, at which the link out of one of the region's ports runs from now on. */
    public void setShare(int port, double share) {
        LinkQueues links = requireNonNull(queues);
        degradedPorts -= links.isDegraded(port) ? 1 : 0;
        links.setShare(port, share);
        degradedPorts += links.isDegraded(port) ? 1 : 0;
    }

    /** Puts a control packet on the link out of one of the region's ports. Returns when it leaves. */
    public long sendControl(int port, long ready) {
        long leaves = requireNonNull(queues).controlLeaves(port, ready);
        queuedUntil = Math.max(queuedUntil, queues.freeFrom(port));
        return leaves;
    }

    /** Sends a credit for each flit that hosts have taken. Only its channel is read. */
    public void acknowledge(LongBatch taken, long leaves) {
        credits.sendFromHosts(taken, leaves);
        creditsUnderWay += taken.size();
    }

    /** Takes in a credit from another region. */
    public void admitCredit(int output, long arrives) {
        credits.at(arrives, LinkTable.WITHIN).add(output);
        creditsUnderWay++;
    }

    public void clearCredits(long now, int lane) {
        creditsUnderWay -= credits.at(now, lane).size();
        credits.clear(now, lane);
    }

    public boolean carryCredits() {
        return creditsUnderWay > 0;
    }
}
