package dev.heddle.engine.packet.state;

import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.topology.Network;

/** Where the link out of each port leads, and how long its cable takes. It never changes, so all threads may read all of it. */
public final class CableTable {
    private static final BitField DELAY = new BitField(0, 0, 31);
    private static final BitField FAR_INPUT = DELAY.then(12);
    private static final BitField FAR_SWITCH = FAR_INPUT.then(21);

    private final long[] table;

    public CableTable(PortHardware hardware) {
        Network network = hardware.network();
        table = new long[network.ports()];
        network.linkedPorts().forEach(port -> {
            int farSwitch = network.neighbour(port);
            int farInput = farSwitch == Network.NONE ? 0 : network.localPort(network.peer(port));
            table[port] = DELAY.of(hardware.cableDelay(port)) | FAR_INPUT.of(farInput) | FAR_SWITCH.of(farSwitch);
        });
    }

    public int delay(int port) {
        return DELAY.get(table, port);
    }

    /** {@link Network#NONE} if it leads to an endpoint. */
    public int farSwitch(int port) {
        return FAR_SWITCH.get(table, port);
    }

    /** The local port at the far switch; InfiniBand allows no more than fit here. */
    public int farInput(int port) {
        return FAR_INPUT.get(table, port);
    }
}
