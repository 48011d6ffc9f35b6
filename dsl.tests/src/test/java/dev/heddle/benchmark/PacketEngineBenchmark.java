package dev.heddle.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The speed of the packet engine, in packet hops, and how it scales. Each run is a new process. {@code
 * docs/reference/performance.md} has the method.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS PART}, where the part is
 * {@code released LAUNCHER}, {@code htsim BINARY}, {@code threads} or {@code scale}.
 */
public final class PacketEngineBenchmark {
    private static final int ROUNDS = 3;

    private static final String TREE = """
        fabric Tree {
          standard = infiniband(EDR)
          topology = fat_tree(arity = %d, levels = 3, pods = %d)
          routing = nearest_common_ancestor
        }
        experiment Uniform on Tree {
          traffic All { load = 50%% }
          warmup = 0 us
          measure = %d us
        }
        """;

    private PacketEngineBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        switch (arguments.length == 0 ? "" : arguments[0] + (arguments.length - 1)) {
            case "released1" -> compareWithRelease(arguments[1]);
            case "htsim1" -> new AgainstHtsim(arguments[1]).compare(ROUNDS);
            case "threads0" -> compareThreads();
            case "scale0" -> compareSizes();
            default -> {
                System.err.println("usage: PacketEngineBenchmark released LAUNCHER | htsim BINARY | threads | scale");
                System.exit(2);
            }
        }
    }

    private static void compareWithRelease(String launcher) throws IOException, InterruptedException {
        System.out.println("| Payload | Million hops/s | Format 1 | Ratio |");
        for (List<String> point : List.of(List.of("256 B", "1400 us"), List.of("4 KiB", "21 ms"))) {
            Rounds rounds = Rounds.of(ROUNDS, () -> {
                double now = millionHopsPerSecond("./heddle", point);
                double before = millionHopsPerSecond(launcher, point);
                return new double[] {now, before, now / before};
            });
            System.out.printf(
                    "| %s | %s | %s | %s |%n",
                    point.get(0), rounds.summary(0, "%.1f"), rounds.summary(1, "%.1f"), rounds.summary(2, "%.1f"));
        }
    }

    private static double millionHopsPerSecond(String launcher, List<String> point)
            throws IOException, InterruptedException {
        Execution run = Execution.of(List.of(
                launcher,
                "run",
                "examples/infiniband/fat_tree_648.fabric",
                "--format=json",
                "--threads=1",
                "--set=size=" + point.get(0),
                "--set=window=" + point.get(1)));
        return run.packetHops() / run.result("seconds") / 1e6;
    }

    private static void compareThreads() throws IOException, InterruptedException {
        String plain = TREE.formatted(16, 16, 2000);
        String controlled = TREE.formatted(16, 16, 400)
                        .replace("nearest_common_ancestor", "up_down")
                        .replace("warmup", "faults = Cut  throttle = self_tuning  warmup")
                + "faults Cut on Tree { at 50 us fail link 0 -- 256 }";
        for (String model : List.of(plain, controlled)) {
            Rounds rounds = Rounds.of(ROUNDS, () -> {
                Execution one = Execution.ofModel(model, 1);
                Execution two = Execution.ofModel(model, 2);
                if (!one.untimed().equals(two.untimed())) {
                    throw new IllegalStateException("two threads gave other results than one");
                }
                return new double[] {one.result("seconds") / two.result("seconds")};
            });
            System.out.printf(
                    "4,096 endpoints%s: two threads are %s times as fast as one%n",
                    model.equals(plain) ? "" : ", a fault and a throttle", rounds.summary(0, "%.2f"));
        }
    }

    /** Each size makes about as many hops as the largest does in 100 us. */
    private static void compareSizes() throws IOException, InterruptedException {
        System.out.println("| Endpoints | Simulated, us | Seconds | ns per hop | Peak memory, MB |");
        for (int[] shape : new int[][] {{8, 16}, {16, 16}, {16, 32}, {32, 32}}) {
            int endpoints = shape[0] * shape[0] * shape[1];
            int microseconds = 100 * 32_768 / endpoints;
            Execution run = Execution.ofModel(TREE.formatted(shape[0], shape[1], microseconds), 1);
            System.out.printf(
                    Locale.ROOT,
                    "| %,d | %,d | %.1f | %.0f | %,.0f |%n",
                    endpoints,
                    microseconds,
                    run.result("seconds"),
                    1e9 * run.result("seconds") / run.packetHops(),
                    run.megabytes());
        }
    }
}
