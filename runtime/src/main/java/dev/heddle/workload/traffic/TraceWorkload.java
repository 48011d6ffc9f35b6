package dev.heddle.workload.traffic;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** Traffic replayed from a file. */
public final class TraceWorkload extends Workload {
    public static final Parameter<Value.Attachment> TRACE = Parameter.required(
            "trace",
            ValueTypes.FILE,
            "A CSV file of packets: time, source, destination, size. It excludes the other properties but `level`.");
    public static final Schema SCHEMA = Schema.of("a traffic with a trace", TRACE)
            .advising(
                    "a trace fixes every packet; put generated packets in a traffic of their own",
                    SyntheticWorkload.IN_BYTES.names());

    private final SortedMap<Integer, List<TraceReader.Row>> bySource = new TreeMap<>();
    private final long end;

    public TraceWorkload(Settings settings, Network network, SourceContext sourceContext, ProblemSite site) {
        List<TraceReader.Row> rows =
                new TraceReader(settings.get(TRACE), network.hostNames(), sourceContext, TRACE.in(site)).read();
        rows.stream()
                .sorted(Comparator.comparingLong(TraceReader.Row::time))
                .forEach(row -> bySource.computeIfAbsent(row.source(), source -> new ArrayList<>())
                        .add(row));
        end = rows.stream().mapToLong(TraceReader.Row::time).max().orElseThrow() + 1;
    }

    @Override
    public IntStream senders() {
        return bySource.keySet().stream().mapToInt(Integer::intValue);
    }

    @Override
    public OptionalLong end() {
        return OptionalLong.of(end);
    }

    private Stream<TraceReader.Row> rows() {
        return bySource.values().stream().flatMap(List::stream);
    }

    @Override
    public IntStream sizes() {
        return rows().mapToInt(TraceReader.Row::size);
    }

    @Override
    public void checkAgainst(MeasurementWindow window, ProblemSite site) {
        long missed = rows().filter(row -> !window.contains(row.time())).count();
        if (missed > 0) {
            TRACE.in(site)
                    .report(
                            Rule.OUTSIDE_WINDOW,
                            missed + " of the trace's packets fall outside the window, and are not measured",
                            end > window.end() ? "lengthen `measure`" : "shorten `warmup`");
        }
    }

    @Override
    public PacketStream open(int host, long horizon, UniformRandomProvider random) {
        Iterator<TraceReader.Row> rows = bySource.getOrDefault(host, List.of()).iterator();
        return new PacketStream() {
            @Override
            public void advance() {
                if (rows.hasNext()) {
                    TraceReader.Row row = rows.next();
                    time = row.time();
                    destination = row.destination();
                    size = row.size();
                } else {
                    time = ArrivalProcess.NEVER;
                }
            }

            @Override
            public double meanGap() {
                return Double.POSITIVE_INFINITY;
            }
        };
    }
}
