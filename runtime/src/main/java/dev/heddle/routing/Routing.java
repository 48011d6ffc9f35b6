package dev.heddle.routing;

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

    /** The cycles that a head waits in vain before it asks for its {@link Hop#LAST_RESORT}. */
    default int patience() {
        return 0;
    }

    /** Whether all destinations on one switch get the same candidates until that switch. False is always safe. */
    default boolean routesBySwitch() {
        return false;
    }
}
