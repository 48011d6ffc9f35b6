package dev.heddle.tests.command;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large inputs get their answer, or a refusal that names the limit, within a small heap. docs/reference/performance.md has the times. */
class LargeInputTest {
    @TempDir
    private Path scratch;

    private Cli heddle(Object... arguments) throws IOException, InterruptedException {
        Checkout.require(Checkout.ROOT.resolve("cli/target/heddle.jar"));
        return new Shell(scratch, Map.of("HEDDLE_JAVA_OPTS", "-Xmx1g"))
                .run(Stream.concat(Stream.of(Checkout.LAUNCHER), Stream.of(arguments))
                        .toArray());
    }

    private void write(String file, int lines, IntFunction<String> line) {
        Checkout.write(
                scratch.resolve(file), IntStream.range(0, lines).mapToObj(line).collect(Collectors.joining("\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        random_regular(switches = 1000000, degree = 3) | 1 | 80,000,000 virtual channels; the limit is 67,108,864
        random_regular(1000000, 3)  switches { channels = 2 } | 1 | the limit is 268,435,456 entries
        random_regular(1000000, 3)  standard = infiniband(EDR) | 1 | but a subnet has 49,151
        fat_tree(arity = 32, levels = 3)  standard = infiniband(EDR) | 0 | warning[unchecked]
        torus(128, 128)  routing = shortest_path | 0 | warning[credit-loop]""")
    void aLargeFabric(String topology, int status, String message) throws IOException, InterruptedException {
        Checkout.write(
                scratch.resolve("m.fabric"),
                "fabric F { topology = " + topology + " } experiment E on F { traffic T { load = 0.1 } }");
        heddle("check", "m.fabric").failedWith(status, message);
    }

    @Test
    void manyLongRanges() throws IOException, InterruptedException {
        write("m.fabric", 24, i -> "param p" + i + " = [0..1000000]");
        heddle("check", "m.fabric").failedWith(1, "over 4,194,304 values\n");
    }

    @Test
    void aLargeAnynet() throws IOException, InterruptedException {
        write(
                "ring.net",
                10_000,
                i -> "router %d node %1$d router %d router %d".formatted(i, (i + 1) % 10_000, (i + 37) % 10_000));
        Checkout.write(
                scratch.resolve("ring.cfg"), "topology = anynet; network_file = ring.net; routing_function = min;");
        heddle("import", "booksim", "ring.cfg").failedWith(0, "warning[unchecked]");
    }

    @Test
    void aModelThatTheHeapCannotHold() throws IOException, InterruptedException {
        write("chain.txt", 399_999, i -> i + " " + (i + 1));
        Checkout.write(
                scratch.resolve("m.fabric"),
                Cli.run("import", "edges", scratch.resolve("chain.txt"))
                        .succeeded()
                        .out());
        heddle("check", "m.fabric").failedWith(2, "tokens, which is the limit for a heap of");
    }

    /** 4,096 hosts make 16 million pairs. */
    @Test
    void theLoadsOfAllPairsAreFollowedWhole() {
        Path model = Checkout.write(
                scratch.resolve("m.fabric"),
                "fabric F { topology = fat_tree(16, 3)  standard = infiniband(EDR) } experiment E on F { traffic T { load = 0.1 }  traffic Hot { pattern = hotspot(4095)  rate = 100 Mbps } }");
        assertEquals(List.of("link-overload"), Cli.rules(model));
        Cli.run("check", model)
                .failedWith(0, "-> host[4095] carries 100 Gbps, but is offered 419.6 Gbps: Hot 409.6 Gbps, T 10 Gbps");
    }
}
