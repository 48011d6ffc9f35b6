package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionOptionsTest {
    private static final String STATED =
            "congestion_control(threshold = 15, marking_rate = 1, packet_size = 8, victim_ports = [1, 9, 254], control = level, ccti_timer = 150, ccti_increase = 2, ccti_min = 1, cct = [0: 0, 3: 5, 1: 16383])";

    @TempDir
    Path folder;

    private Path model(String prelude, String throttle) {
        return Checkout.write(folder.resolve("model.fabric"), prelude + """
            fabric F { standard = infiniband(HDR)  topology = fat_tree(2, 2) }
            experiment E on F { traffic T { load = 0.1 }  throttle = %s }
            """.formatted(throttle));
    }

    private String export(Path model) throws IOException {
        Cli.run("export", "opensm", model, "--out", folder).succeeded();
        return Files.readString(folder.resolve("opensm.conf"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"congestion_control", STATED})
    void whatIsExportedIsSoundAndImportsAsTheSame(String throttle) throws IOException {
        String exported = export(model("", throttle));
        assertEquals(List.of(), Cli.rules(folder.resolve("opensm.conf")));
        Cli imported =
                Cli.run("import", "opensm", folder.resolve("opensm.conf")).succeeded();
        assertEquals(exported, export(model(imported.out(), "opensm_throttle")));
    }

    /** OpenSM writes out the options as it has understood them. */
    @Test
    void realOpenSmReadsTheExportedOptions() throws IOException, InterruptedException {
        export(model("", STATED));
        new Shell(folder, Map.of()).run(Checkout.program("opensm"), "-F", "opensm.conf", "-c", "understood.conf");
        List<String> understood = Files.readAllLines(folder.resolve("understood.conf"));
        Stream.of(
                        "congestion_control TRUE",
                        "cc_sw_cong_setting_control_map 0x15",
                        "cc_sw_cong_setting_victim_mask 0x4" + "0".repeat(60) + "202",
                        "cc_sw_cong_setting_threshold 0x0F",
                        "cc_sw_cong_setting_packet_size 8",
                        "cc_sw_cong_setting_marking_rate 1",
                        "cc_ca_cong_setting_port_control 0x0001",
                        "cc_ca_cong_setting_control_map 0xFFFF",
                        "cc_ca_cong_setting_ccti_timer 15 150",
                        "cc_ca_cong_setting_ccti_increase 0 2",
                        "cc_ca_cong_setting_ccti_min 7 1",
                        "cc_cct 0:0,3:5,1:16383")
                .forEach(line -> assertTrue(understood.contains(line), line));
    }

    @Test
    void aSweepOverSeveralCannotBeExported() {
        Path model = model("param t = 8\n", "congestion_control(threshold = t)  sweep t = [8, 15]");
        Cli.run("export", "opensm", model, "--out", folder).failedWith(1, "different congestion controls");
        Cli.run("export", "opensm", model, "--out", folder, "--set", "t=15").succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "cc_ca_cong_setting_control_map 0x6, takes that of level 1",
        "cc_ca_cong_setting_ccti_timer 3 9, takes that of level 0",
        "cc_sw_cong_setting_control_map 0x4, own marking rate",
        "cc_sw_cong_setting_control_map 0x10, does not set all that it needs"
    })
    void anImportSaysWhatItLeavesOut(String line, String warning) throws IOException {
        Path options = Checkout.write(folder.resolve("site.conf"), export(model("", STATED)) + line + "\n");
        String said = Cli.run("import", "opensm", options).succeeded().err();
        assertTrue(said.contains(warning), said);
    }
}
