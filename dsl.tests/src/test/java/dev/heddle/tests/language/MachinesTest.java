package dev.heddle.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.api.FabricBuilder;
import dev.heddle.api.Model;
import dev.heddle.api.StudyBuilder;
import dev.heddle.api.Values;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts with several endpoints, and the arrays, arithmetic and templates that wire them. */
class MachinesTest {
    private static final String RAILS = """
            fabric F {
              standard = infiniband(EDR)
              switch leaf[2][2] { description = "su{i+1}-rail{j}" }
              switch spine
              host node[4] { description = "gpu{i+1:02} mlx5_{port-1}" }
              for n in 0..3, r in 0..1 { link node[n]:2 * r + 1 -- leaf[n div 2][r] }
              for l in 0..3 { link leaf[l div 2][l mod 2] -- spine { count = 2 } }
            }
            """;

    @TempDir
    private Path scratch;

    private Path model(String text) {
        return Checkout.write(scratch.resolve("m.fabric"), text);
    }

    private JsonNode run(String faults, String traffic) {
        return Cli.runs(model(RAILS
                        + "faults X on F { %s } experiment E on F { faults = X  traffic T { %s } }"
                                .formatted(faults, traffic)))
                .get(0);
    }

    private String export(String kind, String more, String... options) throws IOException {
        return Files.readString(Path.of(Cli.run(Stream.concat(
                                Stream.of("export", kind, model(RAILS + more), "--out", scratch.resolve(kind)),
                                Stream.of(options))
                        .toArray())
                .succeeded()
                .out()
                .strip()));
    }

    @Test
    void hostsAreMachinesAndEndpointsTheirPorts() {
        JsonNode fabric =
                Cli.run("describe", model(RAILS), "--format", "json").json().at("/fabrics/0");
        assertEquals(
                List.of(5.0, 4.0, 8.0),
                Stream.of("switches", "hosts", "endpoints")
                        .map(name -> Cli.metric(fabric, name))
                        .toList());
    }

    /** Each of the eight endpoints sends one packet to the next, after the fault. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            host node[1]                    # 5
            link node[1]:3 -- leaf[0][1]    # 6
            link leaf[0][1] -- node[1]      # 6
            switch leaf[0][1]               # 4
            switch leaf[0]                  # 3
            """)
    void aFaultTakesTheEndpointsThatItStrikes(String part, int delivered) {
        Checkout.write(
                scratch.resolve("t.csv"),
                IntStream.range(0, 8)
                        .mapToObj(e -> "900000,%d,%d,64\n".formatted(e, (e + 1) % 8))
                        .collect(Collectors.joining()));
        assertEquals(delivered, Cli.metric(run("at 1 us fail " + part, "trace = \"t.csv\""), "packets.delivered"));
    }

    /** The mean number of switches on the way tells which endpoints sent and received. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            node[0]:1       # hotspot(node[1]:1)                    # 1
            node[0]:1       # hotspot(node[1]:3)                    # 3
            node[0]:3       # hotspot(3)                            # 1
            node[0]         # hotspot(node[1]:1)                    # 2
            1               # hotspot(node[0]:1)                    # 2
            node[0]:1       # hotspot(node[1], 4, weights = [2, 2]) # 2.5
            node[0..1]:1    # background(node[2..3], node[0..1]:3)  # 1
            """)
    void aTrafficNamesHostsOrEndpoints(String from, String pattern, double switches) {
        assertEquals(
                switches,
                Cli.metric(run("", "load = 0.2  from = %s  pattern = %s".formatted(from, pattern)), "hops.mean"),
                0.1);
    }

    @Test
    void aTraceMustSayWhichEndpointOfAMachine() {
        Checkout.write(scratch.resolve("t.csv"), "0,node[0]:3,node[1]:3,64\n");
        assertEquals(1, Cli.metric(run("", "trace = \"t.csv\""), "hops.mean"));
        Checkout.write(scratch.resolve("t.csv"), "0,node[0],node[1]:3,64\n");
        Cli.run("check", scratch.resolve("m.fabric")).failedWith(1, "the source `node[0]` is no endpoint");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            from = node     # from = node[0]:2          # node[0] has no link on port 2
            from = node     # from = [node, node[1]:3]  # node[1]:3 is selected twice
            from = node     # pattern = hotspot(8)      # there is no endpoint 8
            [l mod 2]       # [l mod 3]                 # there is no leaf[1][2]
            [l mod 2]       # [l mod 2][0]              # `leaf` has 2 dimensions, but is given 3 indices
            [l div 2][l mod 2] # [0]                    # `leaf[0]` is an array, but a link's end is one node
            l mod 2         # l mod 0                   # cannot divide by zero
            l mod 2         # l mod 1.5                 # `mod` takes whole numbers without a unit, but is given 1.5
            leaf[2][2]      # leaf[2000][2000]          # this makes 4,000,000 switches
            leaf[2][2]      # leaf[2][2][1][1][1]       # this makes 5 dimensions; the limit is 4
            node[4] {       # node[4] { lid = [1, 2, 3] # node[0] has 2 endpoints, but this list has 3 values
            gpu{i+1:02}     # {i:09}{i:09}{i:09}{i:09}{i:09}{i:09}{i:09} # which is over 64 characters
            """)
    void aMistakeIsNamed(String right, String wrong, String message) {
        Cli.run(
                        "check",
                        model((RAILS + "experiment E on F { traffic T { load = 0.1  from = node } }")
                                .replace(right, wrong)))
                .failedWith(1, message);
    }

    @Test
    void divAndModRoundDownAndRemainNames() {
        Path model = model("""
                param mod = 7
                param div = mod mod 4
                param a = -mod div 2
                param b = -1 mod mod
                param c = 1 + mod div div * 2
                fabric F { topology = mesh(div) }
                experiment E on F { traffic mod { load = (a + b + c) / 100 } }
                """);
        JsonNode params = Cli.runs(model).at("/0/params");
        assertEquals(
                List.of(3, -4, 6, 5),
                Stream.of("div", "a", "b", "c")
                        .map(name -> params.get(name).asInt())
                        .toList());
        Cli.run("run", model("""
                fabric div { switch div  host mod[2]  link mod[0] -- div  link div -- mod[1] }
                experiment mod on div { traffic mod { load = 0.1  from = mod }  expect mod.hops.mean == 1 }
                """)).succeeded();
    }

    @Test
    void theFormatterKeepsIndicesAndPortsTight() throws IOException {
        Path model = model(RAILS.replace("][", "] [").replace(" div ", "  div  ")
                + "experiment E on F { traffic T { from = node[0] : 3 } }");
        Cli.run("fmt", model).succeeded();
        assertEquals(RAILS + "experiment E on F { traffic T { from = node[0]:3 } }\n", Files.readString(model));
    }

    @Test
    void exportsHaveEachMachineOnce() throws IOException {
        assertTrue(
                export("slurm", "")
                        .contains("SwitchName=leaf1-0 Nodes=gpu[03-04]\nSwitchName=spine Switches=leaf0-0,leaf1-0"),
                export("slurm", ""));
        assertEquals(
                List.of("8 2", "8 3"),
                export("edges", "", "--hosts")
                        .lines()
                        .filter(line -> line.startsWith("8 "))
                        .toList());
        assertEquals(
                4,
                export("dot", "", "--hosts")
                        .lines()
                        .filter(line -> line.contains("ellipse"))
                        .count());
        String hall = "layout L on F { racks = 5  hosts { units = 8  power = 10 kW }  expect rack.power.max < 21 kW }";
        Cli.run("run", model(RAILS + hall)).succeeded();
        assertEquals(
                List.of("0,10,node[1],1,0,1,leaf[0][0],2", "0,10,node[1],3,1,1,leaf[0][1],2"),
                export("cables", hall, "--hosts")
                        .lines()
                        .filter(line -> line.contains("node[1]"))
                        .map(line -> line.replaceFirst("(,[^,]*){3}$", ""))
                        .toList());
    }

    @Test
    void aRackTakesItsMachinesWithIt() {
        Checkout.write(scratch.resolve("t.csv"), "900000,node[2]:3,node[0]:3,64\n900000,node[2]:3,node[3]:1,64\n");
        JsonNode runs = Cli.runs(model(RAILS + """
                layout L on F { racks = 5 }
                faults X on F { at 1 us fail rack 0 }
                experiment E on F { layout = L  faults = X  traffic T { trace = "t.csv" } }"""), "--study", "E");
        assertEquals(1, Cli.metric(runs.get(0), "packets.delivered"));
    }

    @Test
    void theBuildersMakeTheSameArrays() throws IOException {
        FabricBuilder fabric = new FabricBuilder("F")
                .addSwitches("s", List.of(1, 2), Map.of())
                .addHost("h", Map.of())
                .link(Values.port("h", 2), Values.node("s", 0, 0))
                .link("h", Values.node("s", 0, 1))
                .link(Values.node("s", 0, 0), Values.node("s", 0, 1));
        Model built = Model.of(
                StudyBuilder.experiment("E", fabric).traffic("T", Map.of("load", 0.1, "from", Values.port("h", 2))));
        Model written = Model.load(model("""
                fabric F { switch s[1][2]  host h  link h:2 -- s[0][0]  link h -- s[0][1]  link s[0][0] -- s[0][1] }
                experiment E on F { traffic T { load = 0.1  from = h:2 } }"""));
        assertEquals(written.configurations(), built.configurations());
    }
}
