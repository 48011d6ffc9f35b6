package dev.heddle.routing;

import java.util.Optional;

/** A routing algorithm fitted to one fabric. It holds no state of a run, so runs on several threads share it. */
public interface Routing {
    /** Offers at least one candidate, without allocating. The destination is reachable. */
    void route(Hop hop);

    /** Whether no channels can wait on each other in a cycle. If this is false, {@code CreditLoopSearch} looks for one. */
    boolean isDeadlockFreeByConstruction();

    /** The disjoint classes of channels that it needs to be free of deadlock. */
    default int classes() {
        return 1;
    }

    /** Whether its choices depend on backlogs. */
    default boolean isAdaptive() {
        return false;
    }

    /** The routing as the packets of one {@linkplain Hop#level service level} meet it, for following their routes. */
    default Routing forLevel(int level) {
        return this;
    }

    default int maxCandidates() {
        return 1;
    }

    /** Whether it asks for a {@link Hop#queue}. */
    default boolean seesOtherSwitches() {
        return false;
    }

    /**
     * How many of the lowest channels are an escape (Duato, 1993). If any are, every step between switches offers one, and
     * all other channels need to be empty.
     */
    default int escapeChannels() {
        return 0;
    }

    /** Empty if it reads neither source nor input port, and channels within a range never matter. */
    default Optional<RoutingInputs> inputs() {
        return Optional.empty();
    }

    /** The cycles that a head waits in vain before it asks for its {@link Hop#LAST_RESORT}. */
    default int patience() {
        return 0;
    }

    /** Whether all destinations on one switch get the same candidates until that switch. False is always safe. */
    default boolean routesBySwitch() {
        return false;
    }
}
