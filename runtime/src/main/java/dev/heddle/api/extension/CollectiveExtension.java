package dev.heddle.api.extension;

import java.util.Map;

/** A collective for the {@code work} of a job. A model gives it a size first, and then its arguments. */
public interface CollectiveExtension extends Extension {
    /**
     * Throw {@link IllegalArgumentException} if the ranks do not fit; users see its message at the step's place.
     *
     * @param ranks numbered from 0, host by host
     * @param size in bytes, or on a flit fabric in flits
     */
    Schedule fit(int ranks, int ranksPerHost, long size, Map<String, Double> arguments);

    /** The bus bandwidth is this multiple of the size over the time. */
    default double busFactor(int ranks) {
        return 1;
    }

    /**
     * Each rank goes through the rounds at its own pace. It ends a round when its messages have left, and those that it
     * receives have arrived.
     */
    interface Schedule {
        int rounds();

        /** The same on every call, from any thread. Each send needs a receive in the same round. */
        void describe(int rank, int round, Messages messages);
    }

    /** Those of one rank in one round. */
    interface Messages {
        void send(int to, long size);

        void receive(int from);
    }
}
