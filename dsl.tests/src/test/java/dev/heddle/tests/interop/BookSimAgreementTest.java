package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Heddle against figures measured with BookSim 2; see docs/guides/booksim.md for how they were taken. */
class BookSimAgreementTest {
    private static final double LATENCY_TOLERANCE = 0.03;
    private static final double NEAR_KNEE_TOLERANCE = 0.07;
    private static final double HOPS_TOLERANCE = 0.02;
    private static final double OVERLOAD_TOLERANCE = 0.07;

    @TempDir
    private Path scratch;

    private record Row(
            String name, String load, String regime, String latency, String accepted, String hops, String overrides) {
        static List<Row> in(String file) throws IOException {
            return Files.readAllLines(BookSimCases.FOLDER.resolve(file)).stream()
                    .skip(1)
                    .map(line -> line.split(",", 8))
                    .map(cells -> new Row(
                            cells[0],
                            cells[1],
                            cells[2],
                            cells[3],
                            cells[5],
                            cells[6],
                            cells.length > 7 ? cells[7] : ""))
                    .toList();
        }

        boolean isStable() {
            return regime.equals("stable");
        }

        String[] settings(String... more) {
            return Stream.concat(
                            Stream.of(("injection_rate=" + load + " " + overrides)
                                    .strip()
                                    .split(" ")),
                            Stream.of(more))
                    .toArray(String[]::new);
        }

        @Override
        public String toString() {
            return (name + " at " + load + " " + overrides).strip();
        }
    }

    @TestFactory
    Stream<DynamicTest> theReferenceCasesAgree() throws IOException {
        List<Row> rows = Row.in("results.csv");
        return tests(
                rows,
                row -> rows.stream()
                        .noneMatch(other -> other.isStable()
                                && other.name().equals(row.name())
                                && Double.parseDouble(other.load()) > Double.parseDouble(row.load())));
    }

    @TestFactory
    Stream<DynamicTest> theOtherRouterRoutingAndTrafficSettingsAgree() throws IOException {
        return tests(Row.in("variations.csv"), row -> false);
    }

    /** BookSim's figures are the batch's duration, and the latency of the class with the higher priority. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            completion | 2840 | sim_type=batch batch_size=200 max_outstanding_requests=4
            completion | 2313 | sim_type=batch batch_size=200
            completion | 4793 | sim_type=batch batch_size=200 max_outstanding_requests=2 num_vcs=16 use_read_write=1 read_reply_size=4 write_request_size=4
            Class0.latency.mean | 43.4751 | classes=2 priority=class class_priority={1,0} injection_rate={0.1,0.22} vc_allocator=separable_input_first sw_allocator=separable_input_first
            """)
    void batchesAndPrioritiesAgree(String metric, String reference, String overrides) {
        Row row = new Row("mesh8_dor_uniform", "0.1", "", "", "", "", overrides);
        compare(
                row,
                BookSimCases.run(scratch, row.name(), row.settings("sim_count=2")),
                metric,
                reference,
                OVERLOAD_TOLERANCE);
    }

    @Test
    void aFileOfGpgpuSimIsImportedAndItsOwnKeysAreNamed() {
        Cli imported = BookSimCases.importCase(
                        "mesh8_dor_uniform",
                        "flit_size=40",
                        "use_map=0",
                        "sim_type=gpgpusim",
                        "subnets=2",
                        "injection_rate=0.3")
                .succeeded();
        assertTrue(imported.err().contains("belongs to GPGPU-Sim: `flit_size`, `use_map`"), imported.err());
        assertTrue(imported.out().contains("param offered = 0.15"), imported.out());
    }

    /** Every fifth row, or all in the strict build. */
    private Stream<DynamicTest> tests(List<Row> rows, Predicate<Row> nearKnee) {
        List<Row> comparable = rows.stream()
                .filter(row -> row.isStable() || row.regime().equals("overload"))
                .toList();
        return IntStream.iterate(0, i -> i < comparable.size(), i -> i + Checkout.effort(5, 1))
                .mapToObj(comparable::get)
                .map(row -> DynamicTest.dynamicTest(row.toString(), () -> {
                    if (row.isStable()) {
                        checkStable(row, nearKnee.test(row) ? NEAR_KNEE_TOLERANCE : LATENCY_TOLERANCE);
                    } else {
                        checkOverload(row);
                    }
                }));
    }

    /** Two seeds, each measured twice as long as BookSim was, so that our own noise does not decide. */
    private void checkStable(Row row, double tolerance) {
        JsonNode runs = BookSimCases.run(scratch, row.name(), row.settings("max_samples=7", "sim_count=2"));
        runs.forEach(run -> assertEquals("ok", run.get("status").asText(), row.toString()));
        assertAll(
                () -> compare(row, runs, "latency.mean", row.latency(), tolerance),
                () -> compare(row, runs, "hops.mean", row.hops(), HOPS_TOLERANCE));
    }

    /** The accepted rate drifts at overload, so the window is BookSim's, and more seeds bring the noise down. */
    private void checkOverload(Row row) {
        JsonNode runs = BookSimCases.run(scratch, row.name(), row.settings("sim_count=4"));
        runs.forEach(run -> assertEquals("saturated", run.get("status").asText(), row.toString()));
        compare(row, runs, "accepted", row.accepted(), OVERLOAD_TOLERANCE);
    }

    private static void compare(Row row, JsonNode runs, String metric, String reference, double tolerance) {
        double ours = runs.valueStream()
                .mapToDouble(run -> Cli.metric(run, metric))
                .average()
                .orElseThrow();
        double theirs = Double.parseDouble(reference);
        System.out.printf(Locale.ROOT, "%-13s %+6.2f%%  %s%n", metric, 100 * (ours / theirs - 1), row);
        assertEquals(theirs, ours, tolerance * theirs, metric + " of " + row);
    }
}
