package dev.heddle.topology;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The connected parts of a network. */
public final class ConnectedComponents {
    private final int[] ofSwitch;
    private final int[] ofEndpoint;
    private final boolean joinsAllEndpoints;

    public ConnectedComponents(Network network) {
        ofSwitch = new int[network.switches()];
        Arrays.fill(ofSwitch, Network.NONE);
        int[] queue = new int[network.switches()];
        for (int root = 0; root < ofSwitch.length; root++) {
            if (ofSwitch[root] == Network.NONE) {
                flood(network, root, queue);
            }
        }
        ofEndpoint = IntStream.range(0, network.endpoints())
                .map(network::switchOfEndpoint)
                .map(s -> s == Network.NONE ? s : ofSwitch[s])
                .toArray();
        joinsAllEndpoints = IntStream.of(ofEndpoint).allMatch(part -> part == 0);
    }

    private void flood(Network network, int root, int[] queue) {
        queue[0] = root;
        ofSwitch[root] = root;
        for (int head = 0, tail = 1; head < tail; head++) {
            for (int port = network.port(queue[head], 0); port < network.port(queue[head] + 1, 0); port++) {
                int neighbour = network.neighbour(port);
                if (neighbour != Network.NONE && ofSwitch[neighbour] == Network.NONE) {
                    ofSwitch[neighbour] = root;
                    queue[tail++] = neighbour;
                }
            }
        }
    }

    /** A part is named by its lowest switch. */
    public int ofSwitch(int switchId) {
        return ofSwitch[switchId];
    }

    public boolean joinsSwitches(int switchId, int other) {
        return ofSwitch[switchId] == ofSwitch[other];
    }

    public boolean joinsAllSwitches() {
        return IntStream.of(ofSwitch).allMatch(part -> part == 0);
    }

    /** An endpoint without a link reaches nobody, not even itself. */
    public boolean joinsHosts(int endpoint, int other) {
        return joinsAllEndpoints || (ofEndpoint[endpoint] == ofEndpoint[other] && ofEndpoint[endpoint] != Network.NONE);
    }
}
