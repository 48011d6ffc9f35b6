package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** All the findings of an opensm.conf, in their order and with their severity. */
class OpenSmFindingsTest {
    private static final String TREE = """
            switch leaf[3] switch spine[2] host node[6]
            for l in 0..2, i in 0..1 { link node[l * 2 + i] -- leaf[l] }
            for l in 0..2, s in 0..1 { link leaf[l] -- spine[s] }
            """;

    @TempDir
    private Path scratch;

    private Path write(String lines) {
        return Checkout.write(scratch.resolve("opensm.conf"), lines.replace("; ", "\n") + "\n");
    }

    /** @param expected for each finding its severity, its rule and a part of its message; {@code &} parts findings */
    private static void assertFindings(@Nullable String expected, Object... arguments) {
        List<String> found = Cli.run(Stream.concat(Stream.of("check", "--format", "json"), Stream.of(arguments))
                        .toArray())
                .json()
                .get("diagnostics")
                .valueStream()
                .map(one -> one.get("severity").asText() + " " + one.get("rule").asText() + " "
                        + one.get("message").asText())
                .toList();
        assertLinesMatch(
                Stream.ofNullable(expected)
                        .flatMap(all -> Stream.of(all.split(" & ")))
                        .map(one -> (one + " ").split(" ", 3))
                        .map(parts -> parts[0] + " " + parts[1] + " .*" + Pattern.quote(parts[2].strip()) + ".*")
                        .toList(),
                found);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/opensm-findings.csv", delimiter = '|')
    void aFileHasTheseFindingsAndNoOthers(String lines, @Nullable String expected) {
        assertFindings(expected, write(lines));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ftree | |
            ftree | link leaf[0] -- leaf[0] |
            ftree | link spine[0] -- spine[1] |
            ftree | link leaf[0] -- leaf[1] link leaf[1] -- leaf[2] | error missing-route -> leaf[1], leaf[1]:
            ftree | host io link io -- spine[0] | error engine-fallback io on spine[0]; OpenSM takes `minhop` instead
            ftree; root_guid_file roots.txt | host io link io -- spine[0] | error engine-fallback do not: io on spine[0]
            ftree; root_guid_file roots.txt; io_guid_file /etc/opensm/io.txt | host io { guid = "0xab" } link io -- spine[0] |
            ftree | switch odd[2] host h[2] for i in 0..1 { link h[i] -- odd[i] link odd[i] -- spine[i] } | error engine-fallback odd[0], odd[1] are cabled otherwise than leaf[0]
            ftree,dnup | host io link io -- spine[0] | warning engine-fallback OpenSM takes `dnup` instead
            ftree,no_fallback | host io link io -- spine[0] | error engine-fallback nothing routes
            dnup,ftree | host io link io -- spine[0] |
            ftree; root_guid_file missing.txt | | warning engine-fallback cannot be read here
            ftree; root_guid_file opensm.conf | | error misread-option no GUID stands on its lines 1 to 2
            ftree; root_guid_file io.txt | | warning engine-fallback the model states no GUIDs
            updn | |
            updn | host io[2] link io[0] -- spine[0] link io[1] -- spine[1] | error engine-fallback finds no root
            updn; root_guid_file io.txt | host io { guid = "0xab" } link io -- leaf[0] | error engine-fallback names none of its switches
            ftree | switch alone | warning engine-fallback not all connected
            """)
    void anEngineIsHeldToTheFabric(String engine, @Nullable String further, @Nullable String expected) {
        Checkout.write(scratch.resolve("roots.txt"), "# spines\n0x0200000000000004\n0x0200000000000005 second\n");
        Checkout.write(scratch.resolve("io.txt"), "0xab\n");
        Path model = Checkout.write(
                scratch.resolve("m.fabric"),
                "fabric F { standard = infiniband(EDR) " + TREE + Objects.toString(further, "") + " }");
        assertFindings(expected, write("routing_engine " + engine), "--on", model);
    }

    @Test
    void aLongLineIsSplitByBytes() {
        assertFindings("error misread-option goes on with `lmc 2`", write("# " + "é".repeat(510) + "lmc 2"));
        assertFindings(null, write("#".repeat(1022)));
        assertFindings("warning misread-option rest of this comment", write("# " + "word ".repeat(300)));
        assertFindings("error misread-option rest of this line", write("log_prefix " + "x".repeat(1100)));
    }

    @Test
    void invisibleCharactersThatHideALineAreNamed() {
        assertFindings("error misread-option byte-order mark", write("\uFEFFlmc 1"));
        assertFindings("error misread-option U+00A0", write("lmc\u00A01"));
        assertFindings("error misread-option carriage return alone", write("# old Mac\rlmc 1\r"));
    }

    @Test
    void everyUnknownKeyIsNamed() {
        String found = Cli.run(
                        "check",
                        write(IntStream.range(0, 150)
                                .mapToObj(i -> "key" + i + "_ 1")
                                .collect(Collectors.joining("; "))))
                .out();
        IntStream.range(0, 150).forEach(i -> assertTrue(found.contains("key" + i + "_"), found));
    }

    @Test
    void theImportHoldsWhatIsInForce() {
        String limits = Cli.run(
                        "import",
                        "opensm",
                        write("qos TRUE; qos_high_limit 6; qos_ca_high_limit 300; qos_swe_high_limit 300"))
                .succeeded()
                .out();
        assertTrue(limits.contains("high_limit = 6"), limits);
        String nvidia =
                Cli.run("import", "opensm", write("ar_mode 3")).succeeded().out();
        assertTrue(nvidia.contains("ports of 2 lanes") && !nvidia.contains("-Q"), nvidia);
        Cli.run("import", "opensm", write("qos TRUE")).failedWith(0, "NVIDIA's OpenSM operates 2 by default");
        Cli.run("import", "opensm", write("qos_sw2sw_sl2vl 15,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1"))
                .failedWith(1, "error[unsupported-setting]");
    }
}
