package dev.heddle.engine.flit;

import org.jspecify.annotations.Nullable;

/** The flits and credits under way in one region: all that passes between switches, and never in less than a cycle. */
final class Links {
    final Calendar flits;
    final Calendar credits;

    private final Wires wires;
    private final @Nullable LinkQueues queues;
    private int creditsUnderWay;

    Links(Wires wires) {
        this.wires = wires;
        this.queues = wires.queues;
        flits = new Calendar(wires.horizon, Wires.FLIT_LANE_BITS);
        credits = new Calendar(wires.horizon, Wires.CREDIT_LANE_BITS);
    }

    /** Sends the flits that have won the crossbar, and a credit for the input channel that each has left. */
    void forward(Batch inputs, Batch departures, Pipeline pipeline) {
        if (queues == null) {
            send(departures, pipeline.flitLeaves, wires.flitWays, flits);
            sendCredits(inputs, pipeline.creditLeaves);
            return;
        }
        for (int i = 0; i < inputs.size(); i++) {
            int input = Flit.channel(inputs.get(i));
            queue(departures.get(i), pipeline.flitLeaves(input), queues);
            send(input, queues.creditLeaves(wires.port(input), pipeline), wires.creditWays, credits);
        }
        creditsUnderWay += inputs.size();
    }

    /** Sends the flits of hosts. */
    void inject(Batch departures, long ready) {
        if (queues == null) {
            send(departures, ready, wires.flitWays, flits);
            return;
        }
        for (int i = 0; i < departures.size(); i++) {
            queue(departures.get(i), ready, queues);
        }
    }

    /** For the channel of each item. The rest of an item goes along, unread. */
    void sendCredits(Batch inputs, long leaves) {
        send(inputs, leaves, wires.creditWays, credits);
        creditsUnderWay += inputs.size();
    }

    private void queue(long flit, long ready, LinkQueues behind) {
        send(flit, behind.flitLeaves(wires.port(Flit.channel(flit)), ready), wires.flitWays, flits);
    }

    private void send(Batch items, long leaves, long[] ways, Calendar calendar) {
        int channelBits = wires.channelBits;
        int start = calendar.place(leaves, 0);
        for (int i = 0, end = items.size(); i < end; i++) {
            long item = items.get(i);
            long way = ways[Flit.channel(item) >> channelBits];
            calendar.at(start + Wires.place(way)).add(item + Wires.offset(way));
        }
    }

    private void send(long item, long leaves, long[] ways, Calendar calendar) {
        long way = ways[wires.port(Flit.channel(item))];
        calendar.at(calendar.place(leaves, 0) + Wires.place(way)).add(item + Wires.offset(way));
    }

    /** Takes in a credit from another region. */
    void admitCredit(int output, long arrives) {
        credits.at(arrives, Wires.WITHIN).add(output);
        creditsUnderWay++;
    }

    void clearCredits(long now, int lane) {
        creditsUnderWay -= credits.at(now, lane).size();
        credits.clear(now, lane);
    }

    boolean carryCredits() {
        return creditsUnderWay > 0;
    }
}
