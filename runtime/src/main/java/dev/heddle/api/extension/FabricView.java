package dev.heddle.api.extension;

/** The wiring of a fabric. Switches, hosts and the ports of each switch are numbered from 0. Routings and patterns deal in
 * endpoints, so here a machine with several links is as many hosts, in the order of its ports. */
public interface FabricView {
    int NONE = -1;

    int switches();

    int hosts();

    int ports(int switchId);

    /** The switch behind a port, or {@link #NONE} if it leads to a host or nowhere. */
    int neighbour(int switchId, int port);

    /** The switch that a host hangs on, or {@link #NONE}. */
    int switchOf(int host);

    /** The machine that a host is an endpoint of. Machines are numbered from 0 too. */
    default int machineOf(int host) {
        return host;
    }
}
