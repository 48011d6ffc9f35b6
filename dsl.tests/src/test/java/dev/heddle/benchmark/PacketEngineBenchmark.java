package dev.heddle.benchmark;

import java.io.IOException;
import java.util.List;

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
        Rounds rounds = Rounds.of(ROUNDS, () -> {
            double small = millionHopsPerSecond("256 B", "740 us");
            double large = millionHopsPerSecond("4 KiB", "11 ms");
            return new double[] {small, large, small / large};
        });
        System.out.printf(
                "Million hops/s: %s at 256 B, %s at 4 KiB; a large packet costs %s times a small one%n",
                rounds.summary(0, "%.2f"), rounds.summary(1, "%.2f"), rounds.summary(2, "%.2f"));
    }

    private static double millionHopsPerSecond(String size, String window) throws IOException, InterruptedException {
        Execution run = Execution.of(List.of(
                "./heddle",
                "run",
                "examples/infiniband/fat_tree_648.fabric",
                "--format=json",
                "--set=size=" + size,
                "--set=window=" + window));
        return run.result("packets.delivered") * run.result("hops.mean") / run.result("seconds") / 1e6;
    }
}
