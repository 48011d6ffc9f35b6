package dev.heddle.workload.trace;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.value.Value;
import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.PacketStream;
import dev.heddle.workload.traffic.SourceContext;
import dev.heddle.workload.traffic.SyntheticWorkload;
import dev.heddle.workload.traffic.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** Traffic replayed from a file. */
public final class TraceWorkload extends Workload {
    public static final Parameter<Value.Attachment> TRACE = Parameter.required(
            "trace",
            ValueTypes.FILE,
            "A CSV file of packets: time, source, destination, size, and perhaps id, after and delay. It excludes the properties that say what to send, when and where.");
    public static final Schema SCHEMA = Schema.of("a traffic with a trace", TRACE)
            .advising(
                    "a trace fixes every packet; put generated packets in a traffic of their own",
                    SyntheticWorkload.IN_BYTES.names());

    final TraceReader.Packets packets;

    /** The rows of the file, by source. Those of an endpoint begin at its entry in {@link #firstRow}. */
    private final int[] bySource;

    private final int[] firstRow;
    private final long end;

    public TraceWorkload(Settings settings, Network network, SourceContext sourceContext, ProblemSite site) {
        packets = new TraceReader(settings.get(TRACE), network.endpointNames(), sourceContext, TRACE.in(site)).read();
        firstRow = new int[network.endpoints() + 1];
        long last = 0;
        for (int row = 0; row < packets.count; row++) {
            firstRow[packets.sources[row]]++;
            last = Math.max(last, packets.times[row]);
        }
        end = last + 1;
        for (int endpoint = 1; endpoint < firstRow.length; endpoint++) {
            firstRow[endpoint] += firstRow[endpoint - 1];
        }
        bySource = new int[packets.count];
        for (int row = packets.count - 1; row >= 0; row--) {
            bySource[--firstRow[packets.sources[row]]] = row;
        }
    }

    @Override
    public IntStream senders() {
        return IntStream.range(0, firstRow.length - 1).filter(endpoint -> firstRow[endpoint] < firstRow[endpoint + 1]);
    }

    @Override
    public boolean isClosedLoop() {
        return packets.dependencies != null;
    }

    @Override
    public OptionalLong end() {
        return OptionalLong.of(end);
    }

    /** By time, and in the order of the file within one time. Each key is a time's rank above a row's number. */
    private PrimitiveIterator.OfInt rowsOf(int endpoint) {
        int[] rows = Arrays.copyOfRange(bySource, firstRow[endpoint], firstRow[endpoint + 1]);
        long[] times = IntStream.of(rows).mapToLong(row -> packets.times[row]).toArray();
        Arrays.sort(times);
        long[] keys = IntStream.of(rows)
                .mapToLong(row -> (long) Arrays.binarySearch(times, packets.times[row]) << Integer.SIZE | row)
                .toArray();
        Arrays.sort(keys);
        Arrays.setAll(rows, i -> (int) keys[i]);
        return IntStream.of(rows).iterator();
    }

    @Override
    public Stream<Flows> flows() {
        return senders()
                .mapToObj(source -> new Flows(
                        List.of(source),
                        Arrays.stream(bySource, firstRow[source], firstRow[source + 1])
                                .map(row -> packets.destinations[row])
                                .distinct()
                                .boxed()
                                .toList()));
    }

    @Override
    public IntStream sizes() {
        return Arrays.stream(packets.sizes, 0, packets.count);
    }

    @Override
    public void checkAgainst(MeasurementWindow window, ProblemSite site) {
        long missed = Arrays.stream(packets.times, 0, packets.count)
                .filter(time -> !window.contains(time))
                .count();
        if (missed > 0) {
            TRACE.in(site)
                    .report(
                            Rule.OUTSIDE_WINDOW,
                            missed + " of the trace's packets fall outside the window, and are not measured",
                            end > window.end() ? "lengthen `measure`" : "shorten `warmup`");
        }
    }

    @Override
    public PacketStream open(int endpoint, long horizon, UniformRandomProvider random) {
        PrimitiveIterator.OfInt rows = rowsOf(endpoint);
        return new PacketStream() {
            @Override
            public void advance() {
                if (rows.hasNext()) {
                    int row = rows.nextInt();
                    time = packets.times[row];
                    destination = packets.destinations[row];
                    size = packets.sizes[row];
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

    @Override
    public boolean sendsTo(int endpoint) {
        return Arrays.stream(packets.destinations, 0, packets.count).anyMatch(destination -> destination == endpoint);
    }
}
