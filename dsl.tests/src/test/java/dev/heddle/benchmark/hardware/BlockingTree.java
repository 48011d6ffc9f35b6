package dev.heddle.benchmark.hardware;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.heddle.benchmark.InProcessRuns;
import dev.heddle.interop.measurement.Measurement;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/**
 * The all-to-all of the Athena cluster: 512 hosts on EDR, with 27 hosts and 9 uplinks on each leaf, at the largest size
 * of each run. One rank sends what a host's 28 do. The hosts' properties are left out, so nothing is fitted.
 */
final class BlockingTree {
    static final List<Integer> HOSTS = List.of(2, 4, 8, 16, 32);
    static final int SEEDS = 20;

    private BlockingTree() {}

    static PublishedSeries series(Map<String, PublishedSeries> all, int hosts) {
        return requireNonNull(all.get("athena-alltoall-" + hosts));
    }

    /** The GB/s that leave each host. */
    static double measured(PublishedSeries series) {
        Measurement.Sample largest = Iterables.getLast(series.measurement().samples());
        int hosts = series.measurement().machines().hosts();
        return (double) bufferOfHost(series) * (hosts - 1) / hosts / largest.figure();
    }

    private static long bufferOfHost(PublishedSeries series) {
        return Iterables.getLast(series.measurement().samples()).size()
                * series.measurement().machines().ranksPerHost();
    }

    /** The same in the flow engine, over the seeds if the placement is random. */
    static DoubleSummaryStatistics simulated(PublishedSeries series, String placement) {
        String model = """
                fabric Athena {
                  standard = infiniband(EDR)
                  topology = leaf_spine(hosts = 512, ports = 36, oversubscription = 3)
                }
                experiment AllToAll on Athena {
                  engine = flow
                  repeat = %d
                  job Test { hosts = %d  placement = %s  work = alltoall(%d B) }
                }
                """.formatted(
                        placement.equals("random") ? SEEDS : 1,
                        series.measurement().machines().hosts(),
                        placement,
                        bufferOfHost(series));
        return InProcessRuns.of(1, model).stream()
                .mapToDouble(run -> InProcessRuns.metric(run, "Test.bus_bandwidth") / Byte.SIZE)
                .summaryStatistics();
    }
}
