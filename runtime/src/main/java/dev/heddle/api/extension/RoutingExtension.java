package dev.heddle.api.extension;

import java.util.Map;

/** Forwarding by destination. Heddle makes tables of it, and checks them for gaps, loops and credit loops. */
public interface RoutingExtension extends Extension {
    /** Throw {@link IllegalArgumentException} if the fabric does not fit; users see its message at the routing's place. */
    Forwarding fit(FabricView fabric, Map<String, Double> arguments);

    @FunctionalInterface
    interface Forwarding {
        /** The port towards a host on another switch, or {@link FabricView#NONE}. The same on every call. */
        int port(int switchId, int destination);
    }
}
