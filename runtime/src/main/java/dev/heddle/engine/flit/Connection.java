package dev.heddle.engine.flit;

/** An input channel and the output channel that its front packet holds, in one long. */
final class Connection {
    private Connection() {}

    static long of(int input, int output) {
        return (long) output << Integer.SIZE | input;
    }

    /** It lies where a {@link Flit} has its channel. */
    static int input(long connection) {
        return (int) connection;
    }

    static int output(long connection) {
        return (int) (connection >> Integer.SIZE);
    }
}
