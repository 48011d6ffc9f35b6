package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Models with jobs, run in this process. */
final class JobModels {
    /** Of EDR, in bytes per nanosecond. */
    static final double RATE = 12.5;

    /** The nanoseconds that a byte of payload takes at that rate, with 26 bytes of headers on 4,096. */
    static final double PER_BYTE = (1 + 26.0 / 4096) / RATE;

    /** Through one switch, over two cables of 2 m, in nanoseconds. */
    static final double LATENCY = 100 + 2 * 10;

    static final long MIB = 1 << 20;
    static final List<String> ENGINES = List.of("packet", "flow");

    private JobModels() {}

    /** A fabric {@code Hub} of hosts {@code node} with so many links each, all to the switch {@code hub}. */
    static String hub(int hosts, int rails, String properties) {
        return """
                fabric Hub {
                  %s
                  switch hub
                  host node[%d]
                  for n in 0..%d, r in 1..%d { link node[n] -- hub }
                }
                """.formatted(properties, hosts, hosts - 1, rails);
    }

    static String edrHub(int hosts, String properties) {
        return hub(hosts, 1, "standard = infiniband(EDR) " + properties);
    }

    static Path save(Path folder, String fabric, String experiment) {
        String name = fabric.replaceFirst("(?s).*?fabric (\\w+).*", "$1");
        return Checkout.write(
                folder.resolve("m.fabric"), fabric + "\nexperiment E on " + name + " {\n" + experiment + "\n}\n");
    }

    static JsonNode run(Path folder, String fabric, String experiment) {
        return Cli.runs(save(folder, fabric, experiment)).get(0);
    }

    static ExperimentPlan plan(Path folder, String fabric, String experiment) throws IOException {
        ModelAnalysis analysis =
                ModelFile.load(save(folder, fabric, experiment)).analyze(new Planner());
        assertFalse(analysis.configurations().isEmpty(), analysis.diagnostics()::toString);
        return (ExperimentPlan) new Planner().plan(analysis.configurations().get(0), ProblemSite.root());
    }

    static void assertWithin(double share, double expected, double actual) {
        assertEquals(expected, actual, share * expected);
    }
}
