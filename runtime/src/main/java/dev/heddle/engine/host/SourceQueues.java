package dev.heddle.engine.host;

import dev.heddle.metric.TrafficCounters;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.traffic.HostReachability;
import dev.heddle.workload.traffic.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sources of one run, by host, and the counters of each traffic. */
public final class SourceQueues {
    private final List<SourceQueue> all = new ArrayList<>();
    private final SourceQueue[][] byHost;
    private final List<TrafficCounters> trafficCounters;
    private final MeasurementWindow window;
    /** The counters of further threads, which {@link #close} adds to the others. */
    private final List<List<TrafficCounters>> branches = new ArrayList<>();

    /** What all sources of a run share. No source is asked for a packet past the horizon. */
    public record Context(long seed, long horizon, HostReachability reach, List<TrafficCounters> trafficCounters) {}

    /** The refused traffics, given by index, have counters but no sources. */
    public SourceQueues(
            List<Workload> workloads, Set<Integer> refused, int hosts, MeasurementWindow window, Context context) {
        this.window = window;
        trafficCounters = context.trafficCounters();
        for (int t = 0; t < workloads.size(); t++) {
            int traffic = t;
            workloads
                    .get(t)
                    .senders()
                    .filter(host -> !refused.contains(traffic))
                    .forEach(host -> all.add(new SourceQueue(host, traffic, workloads.get(traffic), context)));
        }
        Map<Integer, List<SourceQueue>> grouped = all.stream().collect(Collectors.groupingBy(SourceQueue::host));
        byHost = IntStream.range(0, hosts)
                .mapToObj(host -> grouped.getOrDefault(host, List.of()).toArray(SourceQueue[]::new))
                .toArray(SourceQueue[][]::new);
    }

    public int hosts() {
        return byHost.length;
    }

    /** In the order of the traffics. */
    public List<SourceQueue> at(int host) {
        return List.of(byHost[host]);
    }

    public List<TrafficCounters> trafficCounters() {
        return trafficCounters;
    }

    /** New counters for another thread, to which sources may report instead. */
    public List<TrafficCounters> branch() {
        List<TrafficCounters> branch = TrafficCounters.emptyLike(trafficCounters);
        branches.add(branch);
        return branch;
    }

    /** Whether some source has fallen ever further behind from one time to another, which is the present. */
    public boolean isOverrun(long since, long now) {
        return all.stream().anyMatch(source -> source.isOverrun(since, now));
    }

    /** Whether every packet created in the window has arrived or been dropped. */
    public boolean isSettled() {
        return Stream.concat(trafficCounters.stream(), branches.stream().flatMap(List::stream))
                                .mapToLong(TrafficCounters::outstanding)
                                .sum()
                        == 0
                && all.stream().allMatch(source -> source.hasCounted(window.end()));
    }

    /** The branches are added first, since a host that is left out of the totals must stay out. */
    public void close(long end) {
        branches.forEach(branch -> TrafficCounters.addUp(trafficCounters, branch));
        branches.clear();
        for (SourceQueue source : all) {
            source.reportTo(trafficCounters);
            source.close(end, window);
        }
    }
}
