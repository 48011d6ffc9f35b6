package dev.heddle.topology.search;

/**
 * The temperatures of a search, as shares of a random move's mean change. They fall geometrically, stage by stage. A
 * small graph freezes in fewer moves than it may be given; it is then melted again, which beats cooling more slowly.
 */
record CoolingSchedule(long moves, long stages, long rounds) {
    private static final double HOT = 0.3;
    private static final double COLD = 0.02;
    private static final int MOST_STAGES = 500;
    private static final int LEAST_MOVES_PER_STAGE = 100;
    private static final int MOVES_PER_PORT_TO_FREEZE = 2500;
    private static final int MOST_ROUNDS = 5;

    static CoolingSchedule of(long moves, GraphSymmetry symmetry, boolean mayMelt) {
        return new CoolingSchedule(
                moves,
                Math.min(MOST_STAGES, (moves + LEAST_MOVES_PER_STAGE - 1) / LEAST_MOVES_PER_STAGE),
                mayMelt ? Math.max(1, Math.min(MOST_ROUNDS, moves / MOVES_PER_PORT_TO_FREEZE / symmetry.ports())) : 1);
    }

    long movesOf(long stage) {
        return moves * (stage + 1) / stages - moves * stage / stages;
    }

    /** The share of the search that lies before a stage. */
    double before(long stage) {
        return (double) stage / (double) stages;
    }

    double temperature(long stage) {
        long round = stage * rounds / stages;
        boolean melts = round > 0 && round > (stage - 1) * rounds / stages;
        return melts ? Double.POSITIVE_INFINITY : temperatureAt(before(stage + 1) * (double) rounds - (double) round);
    }

    /** When a share of one cooling is over. */
    static double temperatureAt(double share) {
        return HOT * StrictMath.pow(COLD / HOT, share);
    }
}
