package dev.heddle.topology;

import dev.heddle.api.extension.FabricView;
import java.util.Objects;

/** What extensions see of a network. */
public final class ExtensionFabricView implements FabricView {
    private final Network network;

    public ExtensionFabricView(Network network) {
        this.network = network;
    }

    @Override
    public int switches() {
        return network.switches();
    }

    @Override
    public int hosts() {
        return network.endpoints();
    }

    @Override
    public int ports(int switchId) {
        return network.radix(switchId);
    }

    @Override
    public int neighbour(int switchId, int port) {
        return network.neighbour(network.port(switchId, Objects.checkIndex(port, ports(switchId))));
    }

    @Override
    public int switchOf(int host) {
        return network.switchOfEndpoint(Objects.checkIndex(host, hosts()));
    }

    @Override
    public int machineOf(int host) {
        return network.hostOf(Objects.checkIndex(host, hosts()));
    }
}
