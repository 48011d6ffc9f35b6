package dev.heddle.api.extension;

import java.util.Map;

/**
 * A routing that decides for each packet, on a flit fabric. Heddle follows all its answers before a run, and so finds
 * offers that make no sense, and credit loops.
 */
public interface PacketRoutingExtension extends Extension {
    /** The most offers for one head. */
    int MAX_OFFERS = 8;

    /**
     * Throw {@link IllegalArgumentException} if the fabric does not fit; users see its message at the routing's place.
     *
     * @param channels the virtual channels of each port
     */
    Router fit(FabricView fabric, int channels, Map<String, Double> arguments);

    /** Shared by threads and runs, so it must not change. */
    @FunctionalInterface
    interface Router {
        /** Makes at least one offer. It is not asked at the destination's own switch. */
        void route(Head head);

        /**
         * How many of the lowest channels are escape channels (Duato, 1993). If any are, each answer must offer one, only
         * they need be free of credit loops, and a packet takes another channel only when that is empty.
         */
        default int escapeChannels() {
            return 0;
        }
    }

    /** A packet's head at a switch. Valid only during one call of {@link Router#route}. */
    interface Head {
        int switchId();

        /** The host that sent it. */
        int source();

        /** The host that it goes to. */
        int destination();

        int inputPort();

        int inputChannel();

        /** What the router has stored with the packet; 0 at first. */
        int state();

        void state(int bits);

        /** A random number from 0 to {@code bound - 1}, which depends only on the run's seed and on the packet. */
        int draw(int bound);

        /** The free places, in flits, behind some channels of a port. Both bounds are inclusive. */
        int credits(int port, int firstChannel, int lastChannel);

        /** Proposes some channels of a port. Offers rank in their order: the head waits for the first with a free channel. */
        void offer(int port, int firstChannel, int lastChannel);
    }
}
