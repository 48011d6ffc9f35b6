package dev.heddle.benchmark.hardware;

import static java.util.Objects.requireNonNull;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.link.LinkRate;
import dev.heddle.infiniband.link.LinkSpeed;
import dev.heddle.interop.measurement.HostFit;
import dev.heddle.interop.measurement.Measurement;
import dev.heddle.interop.measurement.Operation;
import dev.heddle.interop.measurement.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** One published run, as the table of measurements has it. */
record PublishedSeries(String name, LinkRate link, Measurement measurement) {
    private static final Map<String, LinkRate> LINKS = Map.of(
            "EDR", new LinkRate(LinkSpeed.EDR, 4),
            "HDR100", new LinkRate(LinkSpeed.HDR, 2),
            "HDR", new LinkRate(LinkSpeed.HDR, 4),
            "400G-unconfirmed", new LinkRate(LinkSpeed.NDR, 4));

    /** By name, in the table's order. No field of the table is quoted. */
    static Map<String, PublishedSeries> read(Path table) throws IOException {
        List<String> lines = Files.readAllLines(table);
        List<String> columns = List.of(lines.get(0).split(",", -1));
        return lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .<UnaryOperator<String>>map(cells -> column -> cells[columns.indexOf(column)])
                .collect(Collectors.groupingBy(
                        row -> row.apply("series"),
                        LinkedHashMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), PublishedSeries::of)));
    }

    private static PublishedSeries of(List<UnaryOperator<String>> rows) {
        UnaryOperator<String> first = rows.get(0);
        Tool tool = switch (first.apply("tool")) {
            case "perftest" -> Tool.PERFTEST;
            case "nccl-tests" -> Tool.NCCL_TESTS;
            default -> Tool.OSU; // Intel's benchmarks count sizes as OSU's do.
        };
        Operation operation = operation(first.apply("operation"));
        Measurement.Machines machines = new Measurement.Machines(
                Integer.parseInt(first.apply("hosts")),
                Integer.parseInt(first.apply("ranks_per_host")),
                Integer.parseInt(first.apply("adapters_per_host")));
        long parts = tool == Tool.OSU && (operation == Operation.ALLTOALL || operation == Operation.ALLGATHER)
                ? machines.ranks()
                : 1;
        List<Measurement.Sample> samples = rows.stream()
                .map(row -> new Measurement.Sample(
                        parts * Long.parseLong(row.apply("bytes")),
                        operation.isStream()
                                ? Double.parseDouble(row.apply("bandwidth_GBps"))
                                : 1000 * Double.parseDouble(row.apply("time_us"))))
                .toList();
        return new PublishedSeries(
                first.apply("series"),
                requireNonNull(LINKS.get(first.apply("link"))),
                new Measurement(
                        tool, first.apply("operation"), operation, machines, InfiniBandStandard.MAX_MTU, samples));
    }

    private static Operation operation(String name) {
        return switch (name) {
            case "latency", "ib_send_lat" -> Operation.PING_PONG;
            case "bw", "ib_send_bw", "ib_read_bw", "ib_write_bw" -> Operation.STREAM;
            case "bibw" -> Operation.STREAM_BOTH_WAYS;
            case "reducescatter" -> Operation.REDUCE_SCATTER;
            default -> Operation.valueOf(name.toUpperCase(Locale.ROOT));
        };
    }

    /** As {@code heddle import} fits it. */
    HostFit fit() {
        return HostFit.of(measurement, link);
    }
}
