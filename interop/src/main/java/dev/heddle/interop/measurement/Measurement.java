package dev.heddle.interop.measurement;

import java.util.List;
import java.util.Locale;

/**
 * One table of a benchmark's output.
 *
 * @param program such as {@code osu_bw}
 * @param samples at least one, by rising size
 */
public record Measurement(
        Tool tool, String program, Operation operation, Machines machines, int mtu, List<Sample> samples) {
    /** The hosts of the run, each of which uses so many adapters. */
    public record Machines(int hosts, int ranksPerHost, int rails) {
        public static final Machines PAIR = new Machines(2, 1, 1);

        public int ranks() {
            return hosts * ranksPerHost;
        }
    }

    /**
     * One row.
     *
     * @param size as the step of a job counts it
     * @param figure bytes per nanosecond for a stream, and otherwise nanoseconds; half a round trip for a ping-pong
     */
    public record Sample(long size, double figure) {}

    /** The bytes in each message of a step of that size. */
    long messageSize(long size) {
        long parts =
                operation.isCollective() ? (long) machines.ranks() * (operation.isRing() ? machines.rails() : 1) : 1;
        return (size + parts - 1) / parts;
    }

    /** The nanoseconds of a sample's whole step. */
    double time(Sample sample) {
        return switch (operation) {
            case PING_PONG -> 2 * sample.figure();
            case STREAM -> tool.window() * (double) sample.size() / sample.figure();
            case STREAM_BOTH_WAYS -> 2 * tool.window() * (double) sample.size() / sample.figure();
            default -> sample.figure();
        };
    }

    /** The step as a model writes it, with the param {@code size}. */
    String step() {
        return switch (operation) {
            case READ -> "stream(size, messages = 1)";
            case STREAM -> "stream(size, messages = " + tool.window() + ")";
            case STREAM_BOTH_WAYS -> "stream(size, messages = " + tool.window() + ", both_ways = true)";
            default -> operation.name().toLowerCase(Locale.ROOT) + "(size)";
        };
    }
}
