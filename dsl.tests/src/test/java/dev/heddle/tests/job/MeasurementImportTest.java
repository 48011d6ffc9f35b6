package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleMeasurements;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code import perftest}, {@code osu} and {@code nccl_tests} make of the tools' output. */
class MeasurementImportTest {
    private static final String WRITE_BW = SampleMeasurements.WRITE_BW;
    private static final String SEND_LAT = SampleMeasurements.SEND_LAT;
    private static final String OSU_LATENCY = SampleMeasurements.OSU_LATENCY;
    private static final String ALL_REDUCE = SampleMeasurements.ALL_REDUCE;

    @TempDir
    private Path folder;

    private Cli attempt(String tool, String output, String... settings) {
        Path file = Checkout.write(folder.resolve("output.txt"), output);
        return Cli.run(Stream.concat(Stream.of("import", tool, file), Stream.of(settings))
                .toArray());
    }

    private String model(String tool, String output, String... settings) {
        return attempt(tool, output, settings).succeeded().out();
    }

    /** It must have no warning and be formatted, and every expectation must hold. */
    private void assertRuns(String model, String... parts) {
        Stream.of(parts).forEach(part -> assertTrue(model.contains(part), () -> part + " in\n" + model));
        Path file = Checkout.write(folder.resolve("m.fabric"), model);
        assertEquals(List.of(), Cli.rules(file), model);
        Cli.run("fmt", "--check", file).succeeded();
        Cli.run("run", file).succeeded();
    }

    private static double fitted(String model, String property) {
        return Double.parseDouble(model.replaceFirst("(?s).*" + property + " = ([\\d.]+).*", "$1"));
    }

    @Test
    void perftestsMegabytesAreMebibytes() {
        String model = model("perftest", WRITE_BW);
        assertRuns(
                model, "[1 MiB, 11.53434 GBps, 10%]", "infiniband(EDR, mtu = 2 KiB)", "stream(size, messages = 128)");
        assertEquals(250, fitted(model, "message_gap"), 1);
        assertEquals(model, model("perftest", WRITE_BW.replace("MB/sec", "MiB/sec")));
        assertEquals(
                model,
                model("perftest", "\uFEFF" + WRITE_BW.toUpperCase(Locale.ROOT).replace("\n", "\r\n\r\n")));
    }

    @Test
    void perftestInGigabitsAndBothWays() {
        assertRuns(model("perftest", """
                RDMA_Write Bidirectional BW Test
                #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]
                65536 5000 0.00 384.00 0.732422
                """), "[64 KiB, 48 GBps, 10%]", "infiniband(HDR)", "both_ways = true");
    }

    @Test
    void aSendTakesHalfARoundTripAndAReadAWholeOne() {
        String send = model("perftest", SEND_LAT);
        assertRuns(send, "[2 B, 1.2 us, 10%]", "ping_pong(size)");
        assertEquals(1.2 - 0.12, fitted(send, "message_overhead"), 0.01);
        String read = model("perftest", SEND_LAT.replace("Send", "RDMA_Read"));
        assertRuns(read, "stream(size, messages = 1)");
        assertEquals(600 - 120, fitted(read, "message_overhead"), 5);
        assertEquals(send, model("perftest", SEND_LAT.replaceAll("(?m)( +t_avg| *\t).*", "")));
        assertRuns(
                model(
                        "perftest",
                        "#bytes #iterations t_avg[usec] tps average\n2 2500000 1.20 416666.0",
                        "program=ib_write_lat"),
                "[2 B, 1.2 us, 10%]");
    }

    @Test
    void theClientsTableIsTakenAndRoceIsNamed() {
        String server = WRITE_BW.replaceAll("(?m)^ (2|512|65536) .*\n", "");
        Cli both = attempt("perftest", server + WRITE_BW).succeeded();
        assertEquals(model("perftest", WRITE_BW), both.out());
        assertTrue(both.err().contains("only table 2 is imported"), both::err);
        assertEquals(model("perftest", server), model("perftest", server + WRITE_BW, "table=1"));
        assertTrue(attempt("perftest", WRITE_BW.replace("LID 0x0a", "LID 0000"))
                .err()
                .contains("on Ethernet"));
    }

    @Test
    void osuCountsAnAllToAllForEachPair() {
        assertRuns(model("osu", OSU_LATENCY), "[0 B, 1.1 us, 10%]", "infiniband(HDR)");
        assertRuns(
                model("osu", SampleMeasurements.OSU_ALLTOALL, "hosts=4", "ranks_per_host=2", "speed=2xHDR"),
                "[8 MiB, 1040 us, 10%]",
                "infiniband(HDR, width = 2)",
                "ranks_per_host = 2  work = alltoall(size)");
        assertRuns(
                model("osu", "# OSU MPI-CUDA Bandwidth Test v5.9\n# Size Bandwidth (MB/s)\n1 5.00\n4194304 12000.00"),
                "[4 MiB, 12 GBps, 10%]",
                "messages = 64");
    }

    @Test
    void everyVersionOfNcclTestsGivesTheSameModel() {
        String model = model("nccl_tests", ALL_REDUCE);
        assertRuns(
                model,
                "[1 GiB, 17000 us, 10%]",
                "infiniband(NDR)",
                "hosts = 2, ports = 64, rails = 2",
                "allreduce(size)");
        List<String> forms = List.of(
                ALL_REDUCE
                        .replaceAll("root|  -1", "")
                        .replace("#wrong", "error")
                        .replaceAll("(?m)(\\.\\d\\d) {6}0", "$1  2e-07"),
                ALL_REDUCE.replace("# Collective test starting: all_reduce_perf", ""),
                ALL_REDUCE.replaceAll("(?m)^", "[1,0]<stdout>:"),
                ALL_REDUCE.replaceAll("(?m)^", " 0: "),
                ALL_REDUCE.replaceAll("(?m)^", "2026-01-05T10:00:00.123Z "),
                ALL_REDUCE.replace(
                        "-1    20.00",
                        "-1gpu-a:4001:4001 [0] NCCL INFO Launch mode Parallel\ngpu-b:5001:5001 [0] NCCL INFO done\n    20.00"),
                ALL_REDUCE.replaceFirst("(?s)#  +size.*", """
                        # bytes N type op time algbw busbw res time algbw busbw res
                        1024 256 float sum 0.020 0.05 0.08 0e+00 0.020 0.05 0.08 0e+00
                        1048576 262144 float sum 0.060 17.48 26.21 0e+00 0.059 17.77 26.66 0e+00
                        1073741824 268435456 float sum 17.000 63.16 94.74 0e+00 16.990 63.20 94.80 0e+00
                        """));
        forms.forEach(form -> assertEquals(model, model("nccl_tests", form), form));
    }

    /** The packet engine stands in for hardware whose properties are known. */
    @Test
    void theFitRecoversTheHostsThatMadeTheFigures() {
        String hosts = "hosts { injection_limit = 90 Gbps  message_overhead = 1.5 us  rendezvous_size = 4 KiB }";
        String rows = Cli.runs(JobModels.save(
                        folder,
                        "param size = 1 B " + JobModels.edrHub(2, hosts),
                        "job J { work = ping_pong(size) } sweep size = [1 B, 256 B, 65536 B, 4194304 B]"))
                .valueStream()
                .map(run -> run.at("/params/size").asText().replace("B", "") + Cli.metric(run, "J.time") / 2000)
                .collect(Collectors.joining("\n"));
        String model = model("osu", "# Size Latency (us)\n" + rows, "program=osu_latency");
        assertEquals(90, fitted(model, "injection_limit"), 0.5);
        assertEquals(1.5, fitted(model, "message_overhead"), 0.02);
        assertRuns(model, "rendezvous_size = 4 KiB");
    }

    @Test
    void aSizeThatTheFitMissesIsNamedAndGetsAWiderTolerance() {
        Cli imported =
                attempt("perftest", WRITE_BW.replace("1953.13", "1500.00")).succeeded();
        assertTrue(
                imported.err().contains("misses 1 of the 4 sizes by more than 10%, and this one by 30%"),
                imported::err);
        assertRuns(imported.out(), "[512 B, 1.572864 GBps, 35%]");
    }

    @Test
    void whatCannotBeKnownIsRefused() {
        attempt("osu", WRITE_BW).failedWith(1, "no table of results");
        attempt("perftest", WRITE_BW.replace("7.63", "7,63")).failedWith(1, "output.txt:13");
        attempt("perftest", WRITE_BW.replace("11000.00\t\t   0.011000", "110"))
                .failedWith(1, "does not begin with 5 numbers");
        attempt("perftest", WRITE_BW.replace("port       : OFF", "port : ON")).failedWith(1, "two ports");
        attempt("perftest", SEND_LAT.replace("Send Latency Test", "")).failedWith(1, "program=NAME");
        attempt("perftest", SEND_LAT.replace("usec", "cycles")).failedWith(1, "in usec");
        attempt("perftest", WRITE_BW, "speed=FDR").failedWith(1, "faster than links of 4xFDR");
        attempt("osu", SampleMeasurements.OSU_ALLTOALL).failedWith(1, "hosts=N");
        attempt("osu", OSU_LATENCY.replace("MPI Latency", "MPI Broadcast Latency"))
                .failedWith(1, "no model of `broadcast latency`");
        attempt("osu", OSU_LATENCY, "program=osu_bw").failedWith(1, "second column");
        attempt("nccl_tests", ALL_REDUCE.replace("gpu-b", "gpu-a")).failedWith(1, "one host");
        attempt("nccl_tests", ALL_REDUCE.replace("17000", "1700")).failedWith(1, "is not its `algbw`");
        attempt("nccl_tests", ALL_REDUCE, "hosts=4").failedWith(1, "on 8 ranks");
        attempt("osu", OSU_LATENCY, "hosts=4").failedWith(2, "two hosts");
        attempt("osu", OSU_LATENCY, "sped=HDR").failedWith(2, "speed");
    }
}
