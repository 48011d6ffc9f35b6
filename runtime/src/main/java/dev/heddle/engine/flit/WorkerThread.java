package dev.heddle.engine.flit;

import dev.heddle.metric.TrafficCounters;
import java.util.List;

/** One of a run's threads, with the counters in which only it counts. They are numbered from 0. */
record WorkerThread(int number, List<TrafficCounters> trafficCounters) {}
