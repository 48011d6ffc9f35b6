package dev.heddle.interop.measurement;

import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the tables of linux-rdma's perftest. Its write and send latencies are half a round trip, and the others whole. */
final class PerftestReader implements TableReader {
    private static final Pattern HEADING = Pattern.compile("# ?bytes #iterations");
    private static final Map<String, Operation> PROGRAMS = Map.of(
            "ib_write_lat", Operation.PING_PONG,
            "ib_send_lat", Operation.PING_PONG,
            "ib_read_lat", Operation.READ,
            "ib_atomic_lat", Operation.READ,
            "ib_write_bw", Operation.STREAM,
            "ib_send_bw", Operation.STREAM,
            "ib_read_bw", Operation.STREAM,
            "ib_atomic_bw", Operation.STREAM);

    /** In bytes per nanosecond. What older versions call MB is 2^20 bytes too. */
    private static final Map<String, Double> RATE_UNITS =
            Map.of("mb", 0x1p20 / 1e9, "mib", 0x1p20 / 1e9, "gb", 1.0 / 8);

    @Override
    public Pattern heading() {
        return HEADING;
    }

    @Override
    public String exampleHeading() {
        return "#bytes #iterations";
    }

    @Override
    public Measurement read(PastedTable table, ImportSettings settings) {
        Optional<String> title =
                table.lastAbove("\\b((?:rdma_write|rdma_read|send|atomic)\\w* .{0,40}(?:bw|latency)) test");
        Optional<String> program = settings.program()
                .or(() -> title.map(words -> words.replaceFirst("(?:rdma_)?([a-z]+).* (bw|lat).*", "ib_$1_$2")))
                .or(() -> table.lastAbove("\\b(ib_[a-z]+_(?:bw|lat))\\b"));
        Operation operation = table.operation(program, PROGRAMS);
        if (operation.isStream()) {
            readBandwidths(table);
        } else {
            readLatencies(table);
        }
        if (operation.isStream()
                && title.filter(words -> words.contains("bidirectional")).isPresent()) {
            operation = Operation.STREAM_BOTH_WAYS;
        }
        checkLink(table);
        int mtu = table.lastAbove("^mtu : (256|512|1024|2048|4096)\\b")
                .map(Integer::valueOf)
                .orElse(InfiniBandStandard.MAX_MTU);
        return new Measurement(
                Tool.PERFTEST, program.orElseThrow(), operation, settings.pair(), mtu, table.samples(operation));
    }

    /** The average, since the server of a send test prints a peak of 0. */
    private static void readBandwidths(PastedTable table) {
        String heading = table.heading().text();
        double unit = RATE_UNITS.entrySet().stream()
                .filter(known -> heading.contains("bw average[" + known.getKey() + "/sec]"))
                .findFirst()
                .orElseThrow(() -> table.reject("this table has no `BW average` in MB/sec, MiB/sec or Gb/sec", ""))
                .getValue();
        table.addRows(heading.contains("msgrate") ? 5 : 4, 3, 1, unit);
    }

    /** The median, or the mean of a run for a duration, which prints no other. */
    private static void readLatencies(PastedTable table) {
        List<String> columns = List.of(table.heading().text().replace("# ", "#").split(" ", -1));
        int column = columns.indexOf(columns.contains("t_typical[usec]") ? "t_typical[usec]" : "t_avg[usec]");
        if (column < 0) {
            throw table.reject("this table has no `t_typical` or `t_avg` in usec", "");
        }
        table.addRows(column + 1, column, 1, 1000);
    }

    /** RoCE also prints `Transport type : IB`, and its `Link type` can be forced, but it has no LIDs. */
    private static void checkLink(PastedTable table) {
        if (table.lastAbove("dual-port : (on|off)").equals(Optional.of("on"))) {
            throw table.reject("this run used two ports at once", "measure one port");
        }
        if (table.lastAbove("(link type : ethernet|address: lid (?:0x)?0+\\b)").isPresent()) {
            table.warn("this run was on Ethernet", "the model is of InfiniBand, whose packets have smaller headers");
        }
    }
}
