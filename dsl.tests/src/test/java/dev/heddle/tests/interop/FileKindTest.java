package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.interop.FileKind;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} makes of a file, whatever it is called. */
class FileKindTest {
    @TempDir
    private Path scratch;

    private Path file(String name, String lines) {
        return Checkout.write(scratch.resolve(name), lines.replace('~', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            BlockName=b1 Nodes=n[1-4]                         | settings of Slurm
            Switch 8 "edge"~[1] "a"[1]                        | heddle import ibnetdiscover
            0 1~1 2                                           | heddle import edges
            c a graph~p edge 2 1~e 1 2                        | heddle import dimacs
            // a mesh~topology = mesh;                        | heddle import booksim
            time;source;destination;size                      | a trace
            dump_ucast_routes: Switch 0x10                    | routing = tables(
            """)
    void aFileThatIsNotReadDoesNotPass(String lines, String message) {
        for (String name : List.of("site.conf", "site.txt")) {
            Cli check = Cli.run("check", file(name, lines));
            check.failedWith(1, message);
            check.failedWith(1, "0 files checked");
            assertEquals(List.of("unread-file"), Cli.rules(scratch.resolve(name)));
            Cli.run("run", scratch.resolve(name)).failedWith(2, "not a model");
        }
    }

    @Test
    void besideAFileThatIsCheckedItIsAWarning() {
        Cli.run("check", file("opensm.conf", "sweep_interval 10"), file("torus.conf", "xp_link 0x1 0x2"))
                .failedWith(0, "1 file checked: 0 errors, 1 warning");
    }

    @ParameterizedTest
    @ValueSource(strings = {"model", "model.txt", "opensm.conf", "topology.conf.old"})
    void aModelIsOneWhateverItIsCalled(String name) {
        Path model = file(name, "/*~SwitchName=a Nodes=b~qos TRUE~*/ fabric F { topology = mesh(2) }");
        assertEquals(List.of(), Cli.rules(model));
        Cli.run("describe", model).succeeded();
        assertEquals(List.of("syntax"), Cli.rules(file(name, "parm n = 1~fabric F { topology = mesh(2) }")));
    }

    @Test
    void openSmsOptionsAreKnownByTheirKeys() {
        assertEquals(FileKind.OPENSM_OPTIONS, FileKind.of(file("options.txt", "# {~qos TRUE")));
        assertEquals(FileKind.OPENSM_OPTIONS, FileKind.of(file("options.txt", "qos_vlarb_low = 0:9,1:9;")));
        assertEquals(FileKind.OPENSM_OPTIONS, FileKind.of(file("opensm.conf", "vendor_setting = 0:9")));
    }

    @Test
    void partitionsAndPoliciesAreKnownByTheirLines() {
        for (String lines : List.of(
                "Default=0x7fff, ipoib : ALL=full ;",
                "# keys~Default=0x7fff,ipoib:~  mgid=ff12::1~  ALL=full;",
                "Default : ALL, SELF=full ;")) {
            assertEquals(FileKind.PARTITIONS, FileKind.of(file("site.conf", lines)));
        }
        assertEquals(FileKind.QOS_POLICY, FileKind.of(file("site.conf", "qos-ulps~  default : 0~end-qos-ulps")));
        assertEquals(FileKind.MODEL, FileKind.of(file("site.conf", "policy Site { }")));
    }
}
