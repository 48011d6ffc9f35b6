package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The check and the import of partitions.conf and qos-policy.conf. {@link RealPolicyTest} holds them to OpenSM. */
class PolicyFilesTest {
    /** For the GUIDs that Heddle makes up for eight hosts. */
    static final String PARTITIONS = """
            Default=0x7fff, ipoib : ALL, SELF=full, 0x0200000100010001=full;
            Red=0x8010, sl=1, defmember=full : 0x0200000100020001,
                0x0200000100030001, 0x0200000100040001=limited;
            Blue, ipoib, mtu=4, rate=7 : ALL_CAS=full, 0x0200000100050001=lim, 0x0200000100060001;
            Red, sl=1 : 0x0200000100020001, 0x0200000100080001=both;
            """;

    static final String POLICY = """
            qos-ulps
                default : 3
                iser : 1
                rds : 2
                sdp, port-num 10-12 : 2
                srp, target-port-guid 0x0200000100070001 : 0
                ipoib, pkey 0x8010 : 1
                any, source-target-port-guid 0x0200000100050001-0x0200000100060001 : 2
            end-qos-ulps
            port-groups
                port-group
                    name: Servers
                    use: the first, and those of Red
                    port-name: "node[0]/P1"
                    partition: Red
                end-port-group
            end-port-groups
            qos-levels
                qos-level
                    name: Fast
                    sl: 0
                end-qos-level
            end-qos-levels
            qos-match-rules
                qos-match-rule
                    source: servers
                    qos-class: 7-9, 11
                    qos-level-name: FAST
                end-qos-match-rule
            end-qos-match-rules
            """;

    @TempDir
    private Path scratch;

    static String text(String row) {
        return row.replace('~', '\n').replace('^', '\r');
    }

    private Path file(String name, String text) {
        return Checkout.write(scratch.resolve(name + ".conf"), text);
    }

    private Cli imported(String partitions, String policy) {
        return Cli.run("import", "opensm", file("partitions", partitions), "policy=" + file("qos-policy", policy));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/policy-mistakes.csv", delimiter = '|', numLinesToSkip = 1)
    void eachMistakeIsNamed(String name, String row, String rule, String message) {
        Path file = file(name, text(row));
        assertEquals(rule == null ? List.of() : List.of(rule), Cli.rules(file));
        if (rule != null) {
            Cli.run("check", "--fail-on", "warning", file).failedWith(1, message);
        }
    }

    @Test
    void theImportIsAFormattedPolicyHoweverTheFilesWereSaved() {
        String model = imported(PARTITIONS, POLICY).succeeded().out();
        assertTrue(model.contains("application iser {\n    level = 1\n    port = 3260\n  }"), model);
        assertTrue(
                model.contains(
                        "partition Blue {\n    key = \"0x1\"\n    ipoib = true\n    mtu = 2048 B\n    rate = 40 Gbps\n    full = hosts"),
                model);
        Cli.run("fmt", "--check", Checkout.write(scratch.resolve("m.fabric"), model))
                .succeeded();
        Cli windows = imported("\uFEFF" + PARTITIONS.replace("\n", "\r\n"), "\uFEFF" + POLICY.replace("\n", "\r\n"));
        windows.failedWith(0, "Windows line endings");
        assertEquals(model, windows.out());
    }

    @Test
    void aGroupOfAPartitionsPortsNeedsThePartitions() {
        Cli.run("import", "opensm", file("qos-policy", POLICY)).failedWith(1, "as `partitions=FILE`");
        assertEquals(List.of("unchecked"), Cli.rules(scratch.resolve("qos-policy.conf")));
    }

    @Test
    void filesThatAreCheckedTogetherMustAgree() {
        Path partitions = file("partitions", "Default=0x7fff : ALL=full;\nIo=0x10, sl=1, ipoib, rate=17 : ALL=full;\n");
        Function<String, Path> policy =
                rule -> file("qos-policy", "qos-ulps\n default : 0\n " + rule + "\nend-qos-ulps\n");
        Cli.run("check", "--fail-on", "warning", partitions, policy.apply("ipoib, pkey 0x10 : 1"))
                .succeeded();
        Cli.run("check", partitions, policy.apply("ipoib, pkey 0x11 : 1")).failedWith(1, "0x11 is none");
        Cli.run("check", partitions, policy.apply("iser : 2"))
                .failedWith(0, "`Io` states level 1, but the QoS policy gives its paths level 0");
        Cli.run("check", file("opensm", "qos TRUE\nqos_sl2vl 0,1,15"), policy.apply("iser : 2"))
                .failedWith(1, "`iser` gets level 2, but opensm.conf discards it");
        Cli.run("check", file("opensm", "sweep_interval 10"), partitions)
                .failedWith(1, "opensm.conf does not turn QoS on");
        Cli.run("check", partitions, "--on", Checkout.example("tenants"))
                .failedWith(1, "`Io` has a rate of 200 Gbps, but the link node[0]");
    }

    @Test
    void anExportComesBackAsTheSameFiles() throws IOException {
        Cli.run("export", "opensm", Checkout.example("tenants"), "--out", scratch)
                .failedWith(0, "by GUIDs that Heddle made up");
        String imported = Cli.run(
                        "import",
                        "opensm",
                        scratch.resolve("opensm.conf"),
                        "partitions=" + scratch.resolve("partitions.conf"),
                        "policy=" + scratch.resolve("qos-policy.conf"))
                .succeeded()
                .out();
        Path model = Checkout.write(
                scratch.resolve("m.fabric"),
                imported
                        + "fabric Cluster { standard = infiniband  topology = leaf_spine(8, 8)  qos = OpenSm  policy = OpenSm }");
        Cli.run("export", "opensm", model, "--out", scratch.resolve("again")).succeeded();
        for (String name : List.of("partitions.conf", "qos-policy.conf")) {
            assertEquals(
                    Files.readString(scratch.resolve(name)),
                    Files.readString(scratch.resolve("again").resolve(name)));
        }
    }

    @Test
    void tooManyPartitionsAreRefused() {
        Cli.run("check", file("partitions", "A=0x10 : ALL;\n" + ": NONE;\n".repeat(5000)))
                .failedWith(1, "over 4,096 partitions");
    }
}
