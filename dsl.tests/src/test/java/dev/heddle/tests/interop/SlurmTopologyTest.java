package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checking Slurm's topology.conf, and what its export leaves out. */
class SlurmTopologyTest {
    @TempDir
    private Path scratch;

    private Path topology(String lines) {
        return Checkout.write(
                scratch.resolve("topology.conf"), lines.replace('/', '\n').replaceAll("\\bS=", "SwitchName="));
    }

    private Cli export(String model) {
        return Cli.run("export", "slurm", Checkout.write(scratch.resolve("m.fabric"), model), "--out", scratch)
                .succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            S=a Nodes=n[01-04]/S=b Nodes=n[04-08]/S=t Switches=a,b | 0 | n04 is under the leaf b, and also under a
            S=a Nodes=r[1-2]n[1-3]/S=b Nodes=r2n[2-9]              | 0 | r2n[2-3] are under the leaf b
            S=a Nodes=n1/S=b Nodes=n2                              | 0 | the highest are a and b
            S=a                                                    | 0 | neither `Nodes` nor `Switches`
            S=t Switches=a/Include leaves.conf                     | 0 | does not follow `Include`
            S=a01 Nodes=n1/S=t Switches=a[1-3]                     | 1 | no line defines the switches a[1-3]
            S=a Nodes=n1/S=a Nodes=n2                              | 1 | already a switch `a`
            S=a Nodes=n1/S=b Nodes=n2 Switches=a                   | 1 | not both
            S=a Switches=b/S=b Switches=a                          | 1 | a cycle leads to a and b
            S=a Node=n1                                            | 1 | did you mean `Nodes`?
            S=a Nodes=n1, n2                                       | 1 | `n2` is no `Key=value`
            S=a Nodes=n[1-4                                        | 1 | brackets do not match
            S=a Nodes=n[4-1]                                       | 1 | `4-1` is neither
            S=a Nodes=n[1-9999]x[1-9999]                           | 1 | at most 2,000,000 names
            S=a Nodes=n1 LinkSpeed=100Gbps                         | 1 | without a unit
            """)
    void whatSlurmWouldRefuseOrMisplaceIsNamed(String lines, int status, String message) {
        Cli.run("check", topology(lines)).failedWith(status, message);
    }

    @Test
    void theWaysOfTypingATreeAllPass() {
        String tree =
                "switchname=a1 NODES=\"n[01-04,07],login\" # left/S=a2 Nodes = n[1-4],\\/m1/S=t\\/\tSwitches=a[1-2] LinkSpeed=400";
        assertEquals(List.of(), Cli.rules(topology(tree)));
        assertEquals(List.of(), Cli.rules(topology("\uFEFF" + tree.replace("/", "\r\n"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fat_tree(3, 3)", "torus(3, 4)", "mesh(12)"})
    void whatIsExportedPasses(String shape) {
        assertEquals("", export("fabric F { topology = " + shape + " }").err());
        assertEquals(List.of(), Cli.rules(scratch.resolve("topology.conf")));
    }

    @Test
    void aLeafWithoutHostsIsLeftOut() throws IOException {
        export("""
                fabric F {
                  switch leaf[3] switch spine[2] host n[4]
                  for l in 0..1, i in 0..1 { link n[l * 2 + i] -- leaf[l] }
                  for l in 0..2, s in 0..1 { link leaf[l] -- spine[s] }
                }""").failedWith(0, "leaves out leaf[2]");
        assertEquals(
                List.of(
                        "SwitchName=leaf0 Nodes=n[0-1]",
                        "SwitchName=leaf1 Nodes=n[2-3]",
                        "SwitchName=spine0 Switches=leaf[0-1]",
                        "SwitchName=spine1 Switches=leaf[0-1]"),
                Files.readString(scratch.resolve("topology.conf"))
                        .lines()
                        .skip(1)
                        .toList());
    }

    @Test
    void fullHostNamesGetAWarning() {
        export("""
                fabric F {
                  standard = infiniband switch s link a -- s link b -- s
                  host a { description = "n1.site.example mlx5_0" } host b { description = "n2.site.example mlx5_0" }
                }""").failedWith(0, "full host names n1.site.example and n2.site.example");
    }
}
