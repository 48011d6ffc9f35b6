package dev.heddle.benchmark.throttle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.benchmark.InProcessRuns;
import dev.heddle.value.RandomStreams;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * One case of the suite that throttles are judged on, drawn from a seed.
 *
 * @param label its features, for a table
 * @param model with a place for further statements of its experiment
 */
public record ThrottleCase(int seed, String label, String model) {
    private static final List<String> ANY_SIZE = List.of("uniform", "tornado");
    private static final List<String> SQUARE = List.of("uniform", "tornado", "bit_reversal", "transpose");

    /** The most faults leave about three quarters of the links between switches. */
    private record Shape(String topology, int mostFaults, List<String> patterns) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("torus(8, 8)", 32, SQUARE),
            new Shape("torus(4, 4, 4)", 32, SQUARE),
            new Shape("torus(6, 6)", 16, ANY_SIZE),
            new Shape("torus(16, 8)", 32, List.of("uniform", "tornado", "bit_reversal")),
            new Shape("mesh(8, 8)", 16, SQUARE),
            new Shape("mesh(4, 4, 4)", 32, SQUARE),
            new Shape("fat_tree(4, 3)", 16, SQUARE),
            new Shape("dragonfly(hosts = 2)", 16, ANY_SIZE),
            new Shape("symmetric(64, 5, 4, iterations = 500)", 32, SQUARE));

    /** With the usual delay, the packets that wait for new tables would still be queued in the window. */
    private static final String QUICK_MANAGER = "subnet_manager_delay = 1 us";

    private static final String MODEL = """
        param offered = 0.1
        fabric F { topology = %s  routing = %s  %s }
        faults Cuts on F { seed = %d  %s  random links { count = %d } }
        experiment E on F {
          traffic T { pattern = %s  load = offered  packet = %s }
          faults = %s  %%s    warmup = %s  measure = %10$s
        }
        """;

    public static ThrottleCase draw(int seed) {
        UniformRandomProvider random = RandomStreams.of(seed);
        Shape shape = SHAPES.get(seed % SHAPES.size());
        String pattern = pick(random, shape.patterns());
        int faults = Math.min(shape.mostFaults(), pick(random, List.of(0, 0, 2, 4, 8, 16, 32)));
        String routing = faults == 0 && random.nextBoolean() ? "auto" : "fault_tolerant";
        int flits = pick(random, List.of(1, 2, 4, 8, 16, 32));
        int channels = pick(random, List.of(2, 3, 4, 6, 8, 16));
        int buffer = pick(random, List.of(4, 8, 16));
        boolean infiniBand = seed % 4 == 0;
        String hardware = infiniBand
                ? "standard = infiniband(EDR)"
                : "switches { channels = %d  buffer = %d flits }".formatted(channels, buffer);
        String packet = infiniBand ? 128 * flits + " B" : flits + " flits";
        String window = infiniBand ? 100 + 12 * flits + " us" : 3000 + 400 * flits + " cycles";
        return new ThrottleCase(
                seed,
                "%s, %s, %s, %s, %d faults, %s"
                        .formatted(
                                shape.topology(),
                                infiniBand ? "InfiniBand" : channels + " x " + buffer + " flits",
                                packet,
                                pattern,
                                faults,
                                routing),
                MODEL.formatted(
                        shape.topology(),
                        routing,
                        hardware,
                        seed,
                        infiniBand ? QUICK_MANAGER : "",
                        Math.max(1, faults),
                        pattern,
                        packet,
                        faults == 0 ? "none" : "Cuts",
                        window));
    }

    /** Loads of 0.8, 1 and 1.3 times the highest that the fabric sustains without a throttle, and 1. */
    public List<Double> loads() {
        double saturation =
                InProcessRuns.metric(run("find = saturation(precision = 4%)").get(0), "saturation");
        return Stream.of(0.8 * saturation, saturation, 1.3 * saturation, 1.0)
                .map(load -> Math.min(1, Math.round(1000 * load) / 1000.0))
                .distinct()
                .toList();
    }

    public List<JsonNode> run(String throttle, List<Double> loads) {
        return run("throttle = " + throttle + "  sweep offered = " + loads);
    }

    private List<JsonNode> run(String statements) {
        return InProcessRuns.of(Runtime.getRuntime().availableProcessors(), model.formatted(statements));
    }

    private static <T> T pick(UniformRandomProvider random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
