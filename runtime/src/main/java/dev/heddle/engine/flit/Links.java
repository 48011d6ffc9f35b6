package dev.heddle.engine.flit;

import org.jspecify.annotations.Nullable;

/** The flits and credits under way in one region: all that passes between switches, and never in less than a cycle. */
final class Links {
    final Conveyor flits;
    final Conveyor credits;

    private final Wires wires;
    private final @Nullable LinkQueues queues;
    private int creditsUnderWay;

    Links(Wires wires) {
        this.wires = wires;
        this.queues = wires.queues;
        flits = new Conveyor(wires.flits, wires.horizon);
        credits = new Conveyor(wires.credits, wires.horizon);
    }

    /** Sends the flits that have won the crossbar, and a credit for the input channel that each has left. */
    void forward(Batch inputs, Batch departures, Pipeline pipeline) {
        creditsUnderWay += inputs.size();
        if (queues == null) {
            flits.sendFromSwitches(departures, pipeline.flitLeaves);
            credits.sendFromSwitches(inputs, pipeline.creditLeaves);
            return;
        }
        for (int i = 0; i < inputs.size(); i++) {
            int input = Flit.channel(inputs.get(i));
            queue(departures.get(i), pipeline.flitLeaves(input), queues);
            credits.send(input, queues.creditLeaves(wires.port(input), pipeline));
        }
    }

    /** Sends the flits of hosts. */
    void inject(Batch departures, long ready) {
        if (queues == null) {
            flits.sendFromHosts(departures, ready);
            return;
        }
        for (int i = 0; i < departures.size(); i++) {
            queue(departures.get(i), ready, queues);
        }
    }

    private void queue(long flit, long ready, LinkQueues behind) {
        flits.send(flit, behind.flitLeaves(wires.port(Flit.channel(flit)), ready));
    }

    /** Sends a credit for each flit that hosts have taken. Only its channel is read. */
    void acknowledge(Batch taken, long leaves) {
        credits.sendFromHosts(taken, leaves);
        creditsUnderWay += taken.size();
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
