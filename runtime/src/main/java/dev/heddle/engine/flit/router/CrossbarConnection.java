package dev.heddle.engine.flit.router;

/** An input channel and the output channel that its front packet holds, in one long. */
final class CrossbarConnection {
    private CrossbarConnection() {}

    static long of(int input, int output) {
        return (long) output << Integer.SIZE | input;
    }

    /** It lies where a {@code Flit} has its channel. */
    static int input(long connection) {
        return (int) connection;
    }

    static int output(long connection) {
        return (int) (connection >> Integer.SIZE);
    }
}
