package dev.heddle.api.extension;

import java.util.Map;

/** A generated topology. */
public interface TopologyExtension extends Extension {
    /**
     * Lays the same links on every call. Throw {@link IllegalArgumentException} if the arguments describe no fabric;
     * users see its message at the topology's place.
     */
    void wire(Wiring wiring, Map<String, Double> arguments);

    /** Switches, hosts and the ports of each switch are numbered from 0, in the order of the calls. */
    interface Wiring {
        /** Returns its number. */
        int addSwitch();

        /** Returns its number. */
        int addHost(int switchId);

        void link(int switchId, int otherSwitch);
    }
}
