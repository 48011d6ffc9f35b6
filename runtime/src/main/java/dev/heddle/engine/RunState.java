package dev.heddle.engine;

import dev.heddle.engine.host.HostLayer;
import dev.heddle.fault.FaultInjector;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.value.MeasurementWindow;
import dev.heddle.workload.job.JobScheduler;
import java.util.Optional;

/** What one run puts on its engine. */
public record RunState(
        HostLayer hosts,
        MeasurementWindow window,
        IntervalCounters timeline,
        Optional<FaultInjector> faults,
        Optional<JobScheduler> jobs) {}
