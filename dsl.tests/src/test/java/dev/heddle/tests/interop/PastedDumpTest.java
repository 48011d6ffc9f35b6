package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleDumps;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dumps as people have them: pasted, of subnets that are half up, or damaged. */
class PastedDumpTest {
    @TempDir
    private Path scratch;

    private Cli imported(String dump) {
        return Cli.run("import", "ibnetdiscover", Checkout.write(scratch.resolve("dump.txt"), dump));
    }

    private static long errors(Cli outcome) {
        return outcome.err().lines().filter(line -> line.startsWith("error[")).count();
    }

    @Test
    void lostTabsCurledQuotesAndUncabledPortsChangeNothing() {
        Cli clean = imported(SampleDumps.NODES).succeeded();
        assertEquals(clean, imported(SampleDumps.NODES.replace("\t", "")));
        assertEquals(clean, imported(SampleDumps.NODES.replaceAll("\"(.*?)\"", "“$1”")));
        assertEquals(clean, imported(SampleDumps.NODES.replace("\n[7]", "\n[5]\n[6] # down\n[7]")));
        assertEquals(imported(SampleDumps.PORTS).succeeded(), imported(SampleDumps.PORTS + """
                        SW     2  3 0x0000000000000020 4x QDR                                    right #2
                        SW     2  4 0x0000000000000020 ?? ???
                        CA     0  1 0x0000000000000101 4x SDR                                    'alpha HCA-1'
                        """));
    }

    @Test
    void aRowThatIsCutShortIsNoUncabledPort() {
        imported(SampleDumps.PORTS + "SW 2 3 0x0000000000000020 4x QDR - CA 9 1\n")
                .failedWith(1, "cannot be read");
    }

    @Test
    void aRateWithoutItsCommentSignCountsWithAWarning() {
        Cli bare = imported(SampleDumps.NET.replace("# lid 0 ", ""));
        assertEquals(imported(SampleDumps.NET).succeeded().out(), bare.out());
        bare.failedWith(0, "lines 4, 7, 8 and 14 are read as if a `#` stood before the rate");
    }

    @Test
    void eachPortWithoutALidIsNamed() {
        String dump = SampleDumps.NODES.replace("lid 4 lmc", "lid 65535 lmc");
        imported(dump).failedWith(0, "beta has no usable LID (65535), so nothing can reach it");
        imported(dump.replace("lid 3 lmc", "lid 0 lmc")).failedWith(0, "alpha (0) and beta (65535)");
        assertEquals("", imported(dump.replaceAll("lid \\d+", "lid 0")).err());
    }

    @Test
    void namesKeepADirectorsSlotAndAnAdaptersPort() {
        imported(SampleDumps.NODES
                        .replace("left-01:MQM8700", "core:MCS8500/L01")
                        .replace("right #2", "MF0;core:MCS8500/S02/U1"))
                .failedWith(0, "link core_L01_U1:7 -- core_S02_U1:7");
        imported("""
                Switch 4 "edge"
                [1] "alpha"[1]
                [2] "alpha"[2]
                Hca 2 "alpha"
                [1] "edge"[1]
                [2] "edge"[2]
                """).failedWith(0, "link edge:1 -- alpha_1:1\n  link edge:2 -- alpha_2:2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'Switch\t8 "S-0000000000000020"' | 'Swich 8 "S-0000000000000020"' | dump.txt:10:1
            'Switch\t8 "S-0000000000000020"' | ''                             | no `Switch` or `Ca` line
            'Switch\t8 "S-0000000000000020"' | 'Switch 8 "S-0000000000000010"' | already a node
            """)
    void aDamagedNodeGetsOneErrorAndItsPortsNone(String part, String replacement, String message) {
        Cli outcome = imported(SampleDumps.NODES.replace(part, replacement));
        outcome.failedWith(1, message);
        assertEquals(1, errors(outcome), outcome.err());
    }

    @Test
    void aMissingNodeGetsOneErrorForAllItsLinks() {
        Cli outcome = imported(SampleDumps.NODES.replaceFirst("(?s)switchguid=0x20.*?\n\n", ""));
        outcome.failedWith(1, "lines 6, 7 and 15 lead there");
        assertEquals(1, errors(outcome), outcome.err());
    }

    @Test
    void errorsPastTheHundredthAreCountedAndHideNoStrayLine() {
        Cli outcome =
                imported("ibwarn: timeout\n" + SampleDumps.NODES + "[1] \"cut\n".repeat(150) + "ibwarn: timeout\n");
        outcome.failedWith(1, "the file has 50 errors, on lines 123 to 172");
        outcome.failedWith(1, "lines 1 and 173 are no part of a dump");
    }
}
