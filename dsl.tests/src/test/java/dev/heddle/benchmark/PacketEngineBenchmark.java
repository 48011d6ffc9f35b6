package dev.heddle.benchmark;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Packet hops per second of the packet engine on a 648-host fat tree, with small and large packets in turn. Each run is a
 * new process on one thread that moves about thirty million packet hops, a hop being a visit to a switch.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS}
 */
public final class PacketEngineBenchmark {
    private static final int ROUNDS = 3;

    private PacketEngineBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        double[][] columns = new double[3][ROUNDS];
        System.out.println("round  256 B, M hops/s  4 KiB, M hops/s  cost of 4 KiB / 256 B");
        for (int round = 0; round < ROUNDS; round++) {
            columns[0][round] = millionHopsPerSecond("256 B", "740 us");
            columns[1][round] = millionHopsPerSecond("4 KiB", "11 ms");
            columns[2][round] = columns[0][round] / columns[1][round];
            print(Integer.toString(round + 1), columns, round);
        }
        Stream.of(columns).forEach(Arrays::sort);
        print("median", columns, ROUNDS / 2);
    }

    private static void print(String label, double[][] columns, int row) {
        System.out.printf(
                Locale.ROOT, "%-6s %15.2f  %15.2f  %21.2f%n", label, columns[0][row], columns[1][row], columns[2][row]);
    }

    private static double millionHopsPerSecond(String size, String window) throws IOException, InterruptedException {
        String json = Processes.output(
                List.of("./heddle", "run", "examples/fat_tree_648.fabric", "--threads", "1", "--format", "json"),
                List.of("--set", "size=" + size, "--set", "window=" + window));
        return Processes.figure(json, "\"packets.delivered\":")
                * Processes.figure(json, "\"hops.mean\":")
                / Processes.figure(json, "\"seconds\":")
                / 1e6;
    }
}
