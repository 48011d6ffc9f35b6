package dev.heddle.engine.flit;

import dev.heddle.metric.Tally;
import java.util.List;

/** One of a run's threads, with the tallies in which only it counts. They are numbered from 0. */
record Worker(int number, List<Tally> tallies) {}
