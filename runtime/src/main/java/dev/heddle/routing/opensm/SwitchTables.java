package dev.heddle.routing.opensm;

import dev.heddle.routing.DestinationTable;
import dev.heddle.topology.Network;
import java.util.Arrays;

/**
 * The linear forwarding tables of all switches, in one byte for each entry. A destination has a row, with each switch's
 * port as the device numbers it: from 1, and 0 for the switch itself.
 */
public final class SwitchTables implements DestinationTable {
    public static final int NO_PATH = 255;

    private final Network network;
    private final boolean listsSwitches;

    /** For the endpoints, and then for the switches if those are listed. */
    private final byte[][] rows;

    SwitchTables(Network network, boolean listsSwitches) {
        this.network = network;
        this.listsSwitches = listsSwitches;
        rows = new byte[network.endpoints() + (listsSwitches ? network.switches() : 0)][];
        Arrays.setAll(rows, any -> emptyRow());
    }

    byte[] emptyRow() {
        byte[] row = new byte[network.switches()];
        Arrays.fill(row, (byte) NO_PATH);
        return row;
    }

    /** Every engine routes to switches last, so the routes to endpoints are the same without those. */
    boolean listsSwitches() {
        return listsSwitches;
    }

    /** With the entry of the endpoint's own switch made. */
    byte[] startEndpoint(int endpoint) {
        rows[endpoint][network.switchOfEndpoint(endpoint)] = (byte) (network.exitPort(endpoint) + 1);
        return rows[endpoint];
    }

    /** With the entry of the switch itself made. */
    byte[] startSwitch(int target) {
        byte[] row = rows[network.endpoints() + target];
        row[target] = 0;
        return row;
    }

    /** The entry for a port of the network. */
    byte entry(int port) {
        return (byte) (network.localPort(port) + 1);
    }

    public int toEndpoint(int switchId, int endpoint) {
        return Byte.toUnsignedInt(rows[endpoint][switchId]);
    }

    public int toSwitch(int switchId, int target) {
        return Byte.toUnsignedInt(rows[network.endpoints() + target][switchId]);
    }

    @Override
    public int get(int switchId, int destination) {
        int port = toEndpoint(switchId, destination);
        return port == NO_PATH ? Network.NONE : port - 1;
    }
}
