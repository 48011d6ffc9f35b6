package dev.heddle.interop.measurement;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the out-of-place times of NVIDIA's nccl-tests. The bandwidths beside them only check what was understood. */
final class NcclTestsReader implements TableReader {
    private static final Pattern HEADING = Pattern.compile("# ?(size count|bytes n) type .*\\btime algbw");
    private static final Map<String, Operation> PROGRAMS = Map.of(
            "all_reduce_perf", Operation.ALLREDUCE,
            "all_gather_perf", Operation.ALLGATHER,
            "reduce_scatter_perf", Operation.REDUCE_SCATTER,
            "alltoall_perf", Operation.ALLTOALL);

    /** Versions differ in the columns before the time. The count of errors after the bandwidths has no decimal point. */
    private static final Pattern ROW = Pattern.compile(
            "(?<size>\\d{1,15}) \\d+ [a-z]\\w*(?<reduction> [a-z]+)?(?: -?\\d+)?"
                    + " (?<time>\\d{1,15}(?:\\.\\d+)?(?:e\\+\\d\\d)?) (?<algorithm>\\d+\\.\\d+) (?<bus>\\d+\\.\\d+) [^ .]+(?: .*)?");

    /** NCCL logs in the middle of a row, with its host's name run on to the column before. */
    private static final Pattern LOG =
            Pattern.compile("(?:^| )\\S+:\\d+:\\d+ \\[\\d+\\] .*nccl .*|(?:^| )\\S*nccl version.*");

    /** Bandwidths are printed to hundredths of a GB/s. */
    private static final double LAST_DIGIT = 0.01;

    private record Row(PastedTable.Line line, double size, double time, double algorithm, double bus, boolean reduces) {
        boolean fits(Operation operation, int ranks) {
            return Math.abs(bus - algorithm * operation.busFactor(ranks)) <= 2 * LAST_DIGIT;
        }
    }

    @Override
    public Pattern heading() {
        return HEADING;
    }

    @Override
    public String exampleHeading() {
        return "# size count type";
    }

    @Override
    public Measurement read(PastedTable table, ImportSettings settings) {
        List<Row> rows = rows(table);
        rows.forEach(row -> table.add(row.line(), row.size(), row.time()));
        List<Measurement.Sample> samples = table.samples(Operation.ALLREDUCE);
        Row fastest = Collections.max(rows, Comparator.comparingDouble(Row::algorithm));
        Measurement.Machines machines = machines(table, settings);
        Optional<String> program = settings.program()
                .or(() -> table.lastAbove("\\b([a-z_]+_perf)(?:_mpi)?\\b"))
                .or(() -> reduction(fastest, machines.ranks()));
        Operation operation = table.operation(program, PROGRAMS);
        if (!fastest.fits(operation, machines.ranks())) {
            throw table.reject(
                    "the bus bandwidth on line %d is not that of `%s` on %d ranks"
                            .formatted(fastest.line().place().line(), program.orElseThrow(), machines.ranks()),
                    "say what ran with program=NAME, hosts=N and ranks_per_host=N");
        }
        return new Measurement(
                Tool.NCCL_TESTS, program.orElseThrow(), operation, machines, InfiniBandStandard.MAX_MTU, samples);
    }

    /** The two reductions differ in their bus bandwidths. An all-gather and an all-to-all print the same. */
    private static Optional<String> reduction(Row row, int ranks) {
        List<String> fitting = Stream.of("all_reduce_perf", "reduce_scatter_perf")
                .filter(name -> row.reduces() && row.fits(requireNonNull(PROGRAMS.get(name)), ranks))
                .toList();
        return fitting.stream().filter(only -> fitting.size() == 1).findFirst();
    }

    private static List<Row> rows(PastedTable table) {
        boolean inMillis = table.heading().text().contains("bytes n")
                || table.below().stream().anyMatch(line -> line.text().matches("#.*\\(ms\\).*"));
        List<Row> rows = new ArrayList<>();
        for (PastedTable.Line line : rejoined(table.below())) {
            Matcher match = ROW.matcher(line.text());
            if (!match.matches()) {
                table.damaged(line, "this row lacks its size, count, type, time or bandwidths");
                continue;
            }
            ToDoubleFunction<String> number = name -> Double.parseDouble(match.group(name));
            Row row = new Row(
                    line,
                    number.applyAsDouble("size"),
                    number.applyAsDouble("time") * (inMillis ? 1e6 : 1e3),
                    number.applyAsDouble("algorithm"),
                    number.applyAsDouble("bus"),
                    match.group("reduction") != null
                            && !match.group("reduction").equals(" none"));
            if (Math.abs(row.size() / row.time() - row.algorithm()) > LAST_DIGIT + 0.1 * row.algorithm()) {
                table.damaged(line, "this row's size over its time is not its `algbw`");
            } else if (row.size() > 0) {
                rows.add(row);
            }
        }
        return rows;
    }

    /** The rows, each with its rest if the log broke into it. */
    private static List<PastedTable.Line> rejoined(List<PastedTable.Line> lines) {
        List<PastedTable.Line> rows = new ArrayList<>();
        boolean isBroken = false;
        for (PastedTable.Line line : lines) {
            if (line.isRow()) {
                String text = LOG.matcher(line.text()).replaceFirst("");
                boolean wasLogged = !text.equals(line.text());
                if (isBroken && !text.matches("\\d+ \\d+( .*)?")) {
                    PastedTable.Line start = rows.remove(rows.size() - 1);
                    rows.add(new PastedTable.Line(start.text() + " " + text, start.place()));
                } else {
                    rows.add(new PastedTable.Line(text, line.place()));
                }
                isBroken = wasLogged;
            }
        }
        return rows;
    }

    /** Each device is taken to have an adapter of its own. */
    private static Measurement.Machines machines(PastedTable table, ImportSettings settings) {
        Map<String, String> hostOfRank = new HashMap<>();
        table.above("# ?rank (\\d+) .*\\bon (\\S+) device")
                .forEach(rank -> hostOfRank.put(rank.group(1), rank.group(2)));
        Multiset<String> ranks = HashMultiset.create(hostOfRank.values());
        String hint = "add hosts=N and ranks_per_host=N";
        boolean isStated =
                settings.hosts().isPresent() && settings.ranksPerHost().isPresent();
        if (!isStated && ranks.stream().map(ranks::count).distinct().count() != 1) {
            throw table.reject(
                    ranks.isEmpty()
                            ? "no `# Rank` lines above this table say where it ran"
                            : "the `# Rank` lines give the hosts different numbers of ranks",
                    hint);
        }
        int hosts = settings.hosts().orElse(ranks.elementSet().size());
        int perHost = settings.ranksPerHost()
                .orElseGet(() -> ranks.size() / ranks.elementSet().size());
        if (hosts == 1) {
            throw table.reject(
                    "all ranks ran on one host, so this measures no fabric",
                    "if several hosts have that name, " + hint);
        }
        if (hosts > ImportSettings.MOST_HOSTS || perHost > ImportSettings.MOST_RANKS_PER_HOST) {
            throw table.reject(
                    "a measurement may have %d hosts with %d ranks each"
                            .formatted(ImportSettings.MOST_HOSTS, ImportSettings.MOST_RANKS_PER_HOST),
                    "");
        }
        return new Measurement.Machines(
                hosts, perHost, settings.rails(perHost).orElse(Math.min(perHost, ImportSettings.MOST_RAILS)));
    }
}
