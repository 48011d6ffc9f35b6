package dev.heddle.metric;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.TDistribution;

/** The mean of independent samples, with its confidence interval. Welford's update, so it keeps no sample. */
public final class SampleMean {
    private static final double UPPER_TAIL = 0.975;
    private static final Map<Integer, Double> QUANTILES = new ConcurrentHashMap<>();

    private int count;
    private double mean;
    private double squares;
    private double least = Double.NaN;
    private double most = Double.NaN;

    public static SampleMean of(DoubleStream samples) {
        SampleMean estimate = new SampleMean();
        samples.forEachOrdered(estimate::add);
        return estimate;
    }

    public void add(double sample) {
        least = count == 0 ? sample : Math.min(least, sample);
        most = count == 0 ? sample : Math.max(most, sample);
        double step = sample - mean;
        mean += step / ++count;
        squares += step * (sample - mean);
    }

    public int count() {
        return count;
    }

    /** NaN without samples. */
    public double mean() {
        return count == 0 ? Double.NaN : mean;
    }

    /** Of one sample; NaN with fewer than two. */
    public double deviation() {
        return count < 2 ? Double.NaN : Math.sqrt(squares / (count - 1));
    }

    /** Half the width of the mean's 95% interval, by Student's t; NaN with fewer than two samples. */
    public double ci95() {
        return count < 2
                ? Double.NaN
                : QUANTILES.computeIfAbsent(
                                count - 1,
                                freedom -> TDistribution.of(freedom).inverseCumulativeProbability(UPPER_TAIL))
                        * deviation()
                        / Math.sqrt(count);
    }

    /** NaN without samples. */
    public double least() {
        return least;
    }

    /** NaN without samples. */
    public double most() {
        return most;
    }
}
