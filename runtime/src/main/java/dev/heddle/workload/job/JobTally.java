package dev.heddle.workload.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What one job has done so far in a run. Its memory grows with the ranks and the fabric, but not with time. */
public final class JobTally {
    private static final int MOST_SPANS = 64;
    private static final int MOST_SPAN_ENDS = 1 << 21;

    private final Job job;
    private final Cluster cluster;
    private final int[] endpoints;

    /** By endpoint, the wire size of what it has been given to send, and to receive, in the present iteration. */
    private final double[] sent;

    private final double[] received;

    private final BitSet sources = new BitSet();

    private final Map<Integer, BitSet> destinations = new TreeMap<>();

    /** By rank, the time that it took over the iterations that it has ended. */
    private final long[] rankTimes;

    private final List<Span> spans = new ArrayList<>();
    private final int mostSpans;
    private int iterations;
    private long end;
    private double leastTime;
    private long resent;

    /** One step of one iteration: when that iteration began, and when each rank ended the step, or -1. */
    @SuppressWarnings("ArrayRecordComponent") // Spans are never compared, and the ends are filled in as they come.
    public record Span(int step, long iterationStart, long[] ends) {}

    JobTally(Job job) {
        this.job = job;
        cluster = job.ranks().cluster();
        endpoints = job.ranks().endpoints().toArray();
        sent = new double[cluster.network().endpoints()];
        received = new double[cluster.network().endpoints()];
        rankTimes = new long[job.ranks().count()];
        mostSpans = Math.min(MOST_SPANS, MOST_SPAN_ENDS / rankTimes.length);
        end = job.start();
    }

    void countSent(Transfer transfer, long times) {
        double size = cluster.wireSize(transfer.size()) * (double) times;
        sent[transfer.source()] += size;
        received[transfer.destination()] += size;
    }

    void countArrived(Transfer transfer) {
        sources.set(transfer.source());
        destinations
                .computeIfAbsent(cluster.network().switchOfEndpoint(transfer.source()), first -> new BitSet())
                .set(transfer.destination());
    }

    void countResent() {
        resent++;
    }

    void endStep(int rank, int step, long now) {
        long span = (long) iterations * job.steps().size() + step;
        if (span == spans.size() && span < mostSpans) {
            long[] ends = new long[rankTimes.length];
            Arrays.fill(ends, -1);
            spans.add(new Span(step, end, ends));
        }
        if (span < spans.size()) {
            spans.get((int) span).ends()[rank] = now;
        }
        if (step == job.steps().size() - 1) {
            rankTimes[rank] += now - end;
        }
    }

    void endIteration(long now) {
        double longest = 0;
        for (int endpoint : endpoints) {
            longest = Math.max(longest, sent[endpoint] / cluster.links().sendLimit(endpoint));
            longest = Math.max(longest, received[endpoint] / cluster.links().capacity(endpoint));
            sent[endpoint] = 0;
            received[endpoint] = 0;
        }
        leastTime += longest;
        iterations++;
        end = now;
    }

    public Job job() {
        return job;
    }

    /** Those that have ended. */
    public int iterations() {
        return iterations;
    }

    public boolean isFinished() {
        return iterations == job.iterations();
    }

    /** Of the last iteration that has ended; the job's start if none has. */
    public long end() {
        return end;
    }

    /** The mean ticks of an iteration; NaN if none has ended. */
    public double time() {
        return (double) (end - job.start()) / iterations;
    }

    /** The mean ticks that the busiest endpoint of an iteration needs for its data at its full rate. */
    public double leastTime() {
        return leastTime / iterations;
    }

    /** The messages that were sent again. */
    public long resent() {
        return resent;
    }

    /** The mean ticks in which a rank got through an iteration. */
    public double timeOf(int rank) {
        return (double) rankTimes[rank] / iterations;
    }

    /** The first steps of the run, at most {@value #MOST_SPANS}. */
    public List<Span> spans() {
        return Collections.unmodifiableList(spans);
    }

    /** The endpoints from which a message has arrived. */
    public IntStream sources() {
        return sources.stream();
    }

    /** By switch, the endpoints at which a message from there has arrived. */
    public Map<Integer, BitSet> destinations() {
        return Collections.unmodifiableMap(destinations);
    }
}
