package dev.heddle.tests.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that are given a folder of models. */
class FolderCommandTest {
    @TempDir
    private Path scratch;

    private Path models;

    @BeforeEach
    void write() {
        models = scratch.resolve("models");
        Checkout.write(models.resolve("ring.fabric"), "param size = 4\nfabric Ring { topology = torus(size) }");
        String study = "experiment E on %s { traffic T { load = 0.1 }  measure = 100 cycles }";
        Checkout.write(models.resolve("a/first.fabric"), "import \"../ring.fabric\"\n" + study.formatted("Ring"));
        Checkout.write(models.resolve("second.fabric"), "fabric Row { topology = mesh(2) }\n" + study.formatted("Row"));
    }

    @Test
    void runTakesEachModelThatHasAStudy() {
        JsonNode runs = Cli.runs(models, "--set", "size=6", "--out", scratch.resolve("out"));
        assertEquals(List.of("a/first.fabric:E", "second.fabric:E"), runs.findValuesAsText("study"));
        assertEquals("6", runs.at("/0/params/size").asText());
        assertTrue(Files.exists(scratch.resolve("out/a/first/report.html")));
        Cli.run("run", models, "--set", "sise=6").failedWith(2, "did you mean `size`?");
        Cli.run("run", models, "--study", "F").failedWith(2, "holds no study `F`");
    }

    @Test
    void aBrokenModelFailsTheRunButNotTheOthers() {
        Checkout.write(models.resolve("broken.fabric"), "fabric {");
        Cli.run("run", models).failedWith(1, "second.fabric:E (");
    }

    @Test
    void checkSetsParamsAndFindsOpenSmsFiles() {
        Checkout.write(models.resolve("nginx.conf"), "log_file 3 4 5;");
        Cli.run("check", models).succeeded();
        Cli.run("check", models, "--set", "size=0").failedWith(1, "--set");
        Checkout.write(models.resolve("etc/opensm.conf"), "qos TRUE\nqos_vlarb_low 0:999\n");
        Cli.run("check", models, "--fail-on", "warning").failedWith(1, "etc/opensm.conf:2");
    }
}
