package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleDumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class OpenSmCheckTest {
    @TempDir
    private Path scratch;

    static String options(String lines) {
        return "qos TRUE\n" + lines.replace("; ", "\n") + "\n";
    }

    private Path write(String text) {
        return Checkout.write(scratch.resolve("opensm.conf"), text);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/opensm-mistakes.csv", delimiter = '|')
    void eachMistakeIsNamedWithWhatOpenSmMakesOfIt(String lines, String rule, String message) {
        JsonNode found = Cli.run("check", "--format", "json", write(options(lines)))
                .json()
                .get("diagnostics");
        assertTrue(
                found.valueStream()
                        .anyMatch(one -> one.get("rule").asText().equals(rule)
                                && one.get("line").asInt() > 1
                                && one.get("message").asText().contains(message)),
                found::toString);
    }

    @Test
    void aRightFileHasNoFindingHoweverItIsSaved() {
        Cli clean = Cli.run("import", "opensm", write(SampleDumps.OPENSM)).succeeded();
        assertEquals("", clean.err());
        SampleDumps.ordinarySavings(SampleDumps.OPENSM)
                .forEach(saved -> assertEquals(clean, Cli.run("import", "opensm", write(saved))));
    }

    @Test
    void aMarkRightBeforeAKeyHidesItFromOpenSm() {
        Cli.run("check", "--fail-on", "warning", write("\uFEFFqos TRUE\n")).failedWith(1, "byte-order mark");
    }

    @Test
    void theRealSampleNeverTurnsQosOn() {
        String found = Cli.run("check", Checkout.shared("data/infiniband/connectx2-qos.opensm.conf"))
                .out();
        Stream.of("error[qos-off]", "weight to lanes 3 to 7", "starve lanes 1 to 2")
                .forEach(part -> assertTrue(found.contains(part), found));
    }

    @Test
    void anImportedQosExportsToTheSameOptions() throws IOException {
        String different = SampleDumps.OPENSM
                .replace("qos_vlarb_low", "qos_ca_vlarb_low 1:64\nqos_swe_vlarb_low")
                .replace(",15\n", ",1\n");
        Cli first = Cli.run("import", "opensm", write(different)).succeeded();
        Path model = Checkout.write(scratch.resolve("m.fabric"), first.out());
        Cli.run("fmt", "--check", model).succeeded();
        Files.writeString(
                model,
                "fabric F { standard = infiniband topology = mesh(2) qos = OpenSm routing = opensm_routing }",
                StandardOpenOption.APPEND);
        String handWritten = Files.readString(scratch.resolve("opensm.conf"));
        Cli.run("export", "opensm", model, "--out", scratch).failedWith(2, "Heddle did not write");
        assertEquals(handWritten, Files.readString(scratch.resolve("opensm.conf")));
        Cli.run("run", scratch.resolve("opensm.conf")).failedWith(2, "holds OpenSM's options");
        Files.delete(scratch.resolve("opensm.conf"));
        Cli.run("export", "opensm", model, "--out", scratch).succeeded();
        Cli.run("export", "opensm", model, "--out", scratch).succeeded();
        assertEquals(List.of(), Cli.rules(scratch.resolve("opensm.conf")));
        assertEquals(
                first.out(),
                Cli.run("import", "opensm", scratch.resolve("opensm.conf")).out());
    }

    @Test
    void aModelTellsThePortsSizes() {
        Path options = write(options("qos_vlarb_high 0:0; qos_vlarb_low 0:1,1:2,2:3,3:4,4:5,5:6,6:7,7:8,0:9"));
        Cli.run("check", options).failedWith(1, "a port holds 8");
        Cli.run(
                        "check",
                        options,
                        "--on",
                        Checkout.write(
                                scratch.resolve("m.fabric"),
                                "fabric F { standard = infiniband(table_capacity = 16) topology = mesh(2) }"))
                .succeeded();
    }
}
