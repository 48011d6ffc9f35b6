package dev.heddle.traffic;

import dev.heddle.metric.Tally;
import dev.heddle.metric.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sources of one run, by host, and the tally of each traffic. */
public final class Sources {
    private final List<Source> all = new ArrayList<>();
    private final Source[][] byHost;
    private final List<Tally> tallies;
    private final Window window;
    /** The tallies of further threads, which {@link #close} adds to the others. */
    private final List<List<Tally>> branches = new ArrayList<>();

    /** What all sources of a run share. No source is asked for a packet past the horizon. */
    public record Context(long seed, long horizon, Reach reach, List<Tally> tallies) {}

    /** The refused traffics, given by index, have a tally but no sources. */
    public Sources(List<Workload> workloads, Set<Integer> refused, int hosts, Window window, Context context) {
        this.window = window;
        tallies = context.tallies();
        for (int t = 0; t < workloads.size(); t++) {
            int traffic = t;
            workloads
                    .get(t)
                    .senders()
                    .filter(host -> !refused.contains(traffic))
                    .forEach(host -> all.add(new Source(host, traffic, workloads.get(traffic), context)));
        }
        Map<Integer, List<Source>> grouped = all.stream().collect(Collectors.groupingBy(Source::host));
        byHost = IntStream.range(0, hosts)
                .mapToObj(host -> grouped.getOrDefault(host, List.of()).toArray(Source[]::new))
                .toArray(Source[][]::new);
    }

    public int hosts() {
        return byHost.length;
    }

    /** In the order of the traffics. */
    public List<Source> at(int host) {
        return List.of(byHost[host]);
    }

    public List<Tally> tallies() {
        return tallies;
    }

    /**
     * New tallies for another thread, to which sources may report instead. Not for a run with
     * faults or a throttle: hosts that are left out or held back do not add up.
     */
    public List<Tally> branch() {
        List<Tally> branch = Tally.emptyLike(tallies);
        branches.add(branch);
        return branch;
    }

    /** Whether some source has fallen ever further behind from one time to another, which is the present. */
    public boolean isOverrun(long since, long now) {
        return all.stream().anyMatch(source -> source.isOverrun(since, now));
    }

    /** Whether every packet created in the window has arrived or been dropped. */
    public boolean isSettled() {
        return Stream.concat(tallies.stream(), branches.stream().flatMap(List::stream))
                                .mapToLong(Tally::outstanding)
                                .sum()
                        == 0
                && all.stream().allMatch(source -> source.hasCounted(window.end()));
    }

    public void close(long end) {
        all.forEach(source -> source.close(end, window));
        branches.forEach(branch -> Tally.addUp(tallies, branch));
        branches.clear();
    }
}
