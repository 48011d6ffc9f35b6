package dev.heddle.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * How one run of the flit engine scales with threads, hosts and length.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS}
 */
public final class ScaleBenchmark {
    private static final int PACKET_FLITS = 4;
    private static final String TORUS = """
            fabric Torus {
              topology = torus(16, 16, 16)
              routing = dimension_order
              switches { channels = 4 }
            }
            experiment Uniform on Torus {
              traffic All { load = 0.15  packet = 4 flits }
              warmup = 1000 cycles
              measure = 11000 cycles
            }
            """;
    private static final String DRAGONFLY = """
            fabric Dragonfly {
              topology = dragonfly(hosts = %d, global_latency = 100 cycles)
              routing = minimal
              switches { channels = 2  buffer = 256 flits }
              links { latency = 10 cycles }
            }
            experiment Uniform on Dragonfly {
              traffic All { load = 0.3  packet = 4 flits }
              warmup = 1000 cycles
              measure = %d cycles
            }
            """;

    private ScaleBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Rounds rounds = Rounds.of(5, () -> {
            double alone = torusSeconds(1);
            return new double[] {alone / torusSeconds(2), alone * torusesPerSecondSideBySide()};
        });
        System.out.printf(
                "16x16x16 torus: two threads are %s times as fast as one; two separate processes, %s%n%n",
                rounds.summary(0, "%.2f"), rounds.summary(1, "%.2f"));
        System.out.println("| Hosts | Cycles | Seconds | ns per flit hop | Peak memory, MB |");
        for (int hostsPerSwitch : List.of(4, 7, 10, 13)) {
            runDragonfly(hostsPerSwitch, 5000);
        }
        runDragonfly(4, 50_000);
        runDragonfly(7, 50_000);
    }

    private static double torusSeconds(int threads) throws IOException, InterruptedException {
        return Execution.ofModel(TORUS, threads).result("seconds");
    }

    /** What the machine's second core adds when nothing is shared or waited for. */
    private static double torusesPerSecondSideBySide() throws IOException, InterruptedException {
        FutureTask<Double> other = new FutureTask<>(() -> torusSeconds(1));
        new Thread(other).start();
        try {
            return 1 / torusSeconds(1) + 1 / other.get();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        }
    }

    private static void runDragonfly(int hostsPerSwitch, int cycles) throws IOException, InterruptedException {
        Execution run = Execution.ofModel(DRAGONFLY.formatted(hostsPerSwitch, cycles - 1000), 1);
        int hostsPerGroup = 2 * hostsPerSwitch * hostsPerSwitch;
        double flitHops = run.result("packets.delivered") * PACKET_FLITS * run.result("hops.mean");
        System.out.printf(
                Locale.ROOT,
                "| %,d | %,d | %.1f | %.0f | %,.0f |%n",
                hostsPerGroup * (hostsPerGroup + 1),
                cycles,
                run.result("seconds"),
                1e9 * run.result("seconds") / flitHops,
                run.megabytes());
    }
}
