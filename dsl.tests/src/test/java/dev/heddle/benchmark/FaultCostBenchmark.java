package dev.heddle.benchmark;

import java.io.IOException;

/**
 * What a throttle and a fault schedule add to the time of a run of the flit engine.
 *
 * <p>Usage, from the root of the checkout: {@code java -cp dsl.tests/target/test-classes THIS_CLASS}
 */
public final class FaultCostBenchmark {
    private static final String MODEL = """
            fabric Torus {
              topology = torus(32, 32)
              routing = fault_tolerant
              switches { channels = 4 }
            }
            faults Cuts on Torus {
              random links { count = 4  start = 500 cycles  stop = 5000 cycles }
              at 3000 cycles degrade link 0 -- 1 to 50%%
            }
            experiment Uniform on Torus {
              traffic All { load = 0.08  packet = 8 flits }
              %s
              warmup = 1000 cycles
              measure = 29000 cycles
            }
            """;

    private FaultCostBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Rounds rounds = Rounds.of(3, () -> {
            double plain = seconds("");
            return new double[] {seconds("throttle = fault_following") / plain, seconds("faults = Cuts") / plain};
        });
        System.out.printf(
                "Against a plain run, a throttled one takes %s times as long, and a faulted one %s%n",
                rounds.summary(0, "%.2f"), rounds.summary(1, "%.2f"));
    }

    private static double seconds(String setting) throws IOException, InterruptedException {
        return Execution.ofModel(MODEL.formatted(setting), 1).result("seconds");
    }
}
