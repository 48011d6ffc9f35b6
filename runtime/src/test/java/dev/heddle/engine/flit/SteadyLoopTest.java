package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.heddle.Models;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.plan.ExperimentPlan;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteadyLoopTest {
    /** A list may still double now and then. One object per packet would be megabytes. */
    private static final long MAX_BYTES = 64 << 10;

    @ParameterizedTest
    @CsvSource({"0.22, 1", "1, 1", "0.22, 4"})
    void theSteadyLoopDoesNotAllocateEvenAtOverload(String load, int regions) {
        ExperimentPlan plan = Models.plan(
                Models.generated(Models.call("torus", 8, 8), "'switches': {'channels': 4}"),
                "'warmup': '0 cycles', 'measure': '40000 cycles'",
                "'load': " + load + ", 'packet': '4 flits'");
        FlitFabric fabric = ((PreparedFlitFabric) plan.preparedFabric()).fabric();
        FlitEngine engine = new FlitEngine(fabric, plan.open(40_000), new RegionPartition(fabric, regions, 1));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        engine.advanceTo(20_000);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int now = 21_000; now <= 30_000; now += 1000) {
            engine.advanceTo(now);
            engine.findDeadlock();
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        assertTrue(allocated < MAX_BYTES, allocated + " bytes");
    }
}
