package dev.heddle.engine.flit.router;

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

    public FlitsInFlight(LinkTable linkTable) {
        this.linkTable = linkTable;
        this.queues = linkTable.queues;
        flits = new ArrivalCalendar(linkTable.flits, linkTable.horizon);
        credits = new ArrivalCalendar(linkTable.credits, linkTable.horizon);
    }

    /** Sends the flits that have won the crossbar, and a credit for the input channel that each has left. */
    void forward(LongBatch inputs, LongBatch departures, PipelineTiming pipeline) {
        creditsUnderWay += inputs.size();
        if (queues == null) {
            flits.sendFromSwitches(departures, pipeline.flitLeaves);
            credits.sendFromSwitches(inputs, pipeline.creditLeaves);
            return;
        }
        for (int i = 0; i < inputs.size(); i++) {
            int input = Flit.channel(inputs.get(i));
            queue(departures.get(i), pipeline.flitLeaves(input), queues);
            credits.send(input, queues.creditLeaves(linkTable.port(input), pipeline));
        }
    }

    /** Sends the flits of hosts. */
    public void inject(LongBatch departures, long ready) {
        if (queues == null) {
            flits.sendFromHosts(departures, ready);
            return;
        }
        for (int i = 0; i < departures.size(); i++) {
            queue(departures.get(i), ready, queues);
        }
    }

    private void queue(long flit, long ready, LinkQueues behind) {
        flits.send(flit, behind.flitLeaves(linkTable.port(Flit.channel(flit)), ready));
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
