package dev.heddle.engine.flit;

import static java.util.Objects.requireNonNull;

import dev.heddle.engine.Scenario;
import dev.heddle.topology.Network;
import org.jspecify.annotations.Nullable;

/**
 * The flits and credits under way: all that passes between switches, and never in less than a cycle. A flit is a pair
 * (input channel at the far end, packet); a credit is the output channel that it returns to.
 */
final class Links {
    private static final int CHANNEL_OFFSET = 0;
    private static final int FLIT_DELAY = 1;
    private static final int CREDIT_DELAY = 2;
    private static final int STRIDE = 3;

    final Calendar toSwitches;
    final Calendar toHosts;
    final Calendar credits;

    private final int channelBits;
    private final int firstHostChannel;
    private final int[] ports;
    private final long[] flitsSent;
    private final @Nullable LinkQueues queues;

    Links(FlitFabric fabric, Scenario scenario) {
        Network network = fabric.network();
        SwitchDesign design = fabric.design();
        channelBits = design.channelBits();
        firstHostChannel = network.switchPorts() << channelBits;
        ports = new int[network.ports() * STRIDE];
        flitsSent = new long[network.ports()];
        int longest = 0;
        for (int port = 0; port < network.ports(); port++) {
            int peer = network.peer(port);
            if (peer != Network.NONE) {
                int latency = fabric.latency().of(network, port);
                ports[port * STRIDE + CHANNEL_OFFSET] = (peer - port) << channelBits;
                ports[port * STRIDE + FLIT_DELAY] = latency;
                // A credit takes as long as its flit did. Hosts need no time to process one.
                ports[peer * STRIDE + CREDIT_DELAY] = latency
                        + (port < network.switchPorts() ? design.delays().credit() : 0);
                longest = Math.max(longest, latency);
            }
        }
        boolean watched = scenario.faults().isPresent() || scenario.throttling().isPresent();
        queues = design.outrunsLinks() || watched ? new LinkQueues(network.ports()) : null;
        int longestQueue = scenario.faults()
                .map(faults -> (int) fabric.longestQueue(faults.schedule()))
                .orElse(queues == null ? 0 : design.channels() * design.buffer());
        int horizon = longest + design.delays().horizon() + longestQueue;
        toSwitches = new Calendar(horizon);
        toHosts = new Calendar(horizon);
        credits = new Calendar(horizon);
    }

    /** The channel at the other end: an input's output, or an output's input. */
    int across(int channel) {
        return channel + ports[(channel >> channelBits) * STRIDE + CHANNEL_OFFSET];
    }

    boolean isHost(int channel) {
        return channel >= firstHostChannel;
    }

    /** Sends a flit that has won the crossbar, and the credit for the place that it leaves. */
    void forward(int input, int output, int packet, Pipeline pipeline) {
        long ready = pipeline.flitLeaves(input);
        sendFlit(output, packet, queues == null ? ready : queues.flitLeaves(output >> channelBits, ready));
        sendCredit(input, queues == null ? pipeline.creditLeaves : queues.creditLeaves(input >> channelBits, pipeline));
    }

    /** Sends a host's flit. */
    void inject(int output, int packet, long ready) {
        sendFlit(output, packet, queues == null ? ready : queues.flitLeaves(output >> channelBits, ready));
    }

    /** Only in a run with faults or a throttle. */
    LinkQueues queues() {
        return requireNonNull(queues);
    }

    long flitsSent(int port) {
        return flitsSent[port];
    }

    private void sendFlit(int output, int packet, long leaves) {
        flitsSent[output >> channelBits]++;
        int input = across(output);
        (isHost(input) ? toHosts : toSwitches)
                .at(leaves + ports[(output >> channelBits) * STRIDE + FLIT_DELAY])
                .add(input, packet);
    }

    void sendCredit(int input, long leaves) {
        credits.at(leaves + ports[(input >> channelBits) * STRIDE + CREDIT_DELAY])
                .add(across(input));
    }
}
