package dev.heddle.tests.job;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.benchmark.RandomJobs;
import dev.heddle.engine.flow.FlowEngine;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.workload.job.JobScheduler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flow engine against the packet engine, against arithmetic, and against itself without long flows. */
class FlowEngineTest {
    @TempDir
    private Path scratch;

    private void assertEnginesAgree(double share, String fabric, String experiment, String... jobs) {
        JsonNode runs = Cli.runs(JobModels.save(
                scratch, "param kind = flow\n" + fabric, "engine = kind  sweep kind = [packet, flow]\n" + experiment));
        for (String job : jobs) {
            JobModels.assertWithin(
                    share, Cli.metric(runs.get(0), job + ".time"), Cli.metric(runs.get(1), job + ".time"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topology = leaf_spine(hosts = 16, ports = 8)",
                "topology = leaf_spine(hosts = 4, ports = 8, rails = 2) hosts { local_rate = 20 GBps  local_latency = 3 us }",
                "topology = leaf_spine(hosts = 16, ports = 8) hosts { injection_limit = 60 Gbps  message_overhead = 20 us }",
                "topology = leaf_spine(hosts = 8, ports = 8) links { length = 1 km } suppress \"buffer-too-small\" because \"it is the point\""
            })
    void whereNoLinkIsSharedItTakesAsLongAsPackets(String properties) {
        assertEnginesAgree(
                0.05,
                "fabric Tree { standard = infiniband(EDR) " + properties + " }",
                "job J { work = [allreduce(16 MiB), ping_pong(1 MiB), exchange(1 MiB)] }",
                "J");
    }

    @Test
    void nineOfTenContendedCasesAreWithin15Percent() {
        List<RandomJobs.Case> cases = RandomJobs.contended(1, Checkout.effort(10, 40));
        List<RandomJobs.Case> wrong =
                cases.stream().filter(one -> one.error() > 0.15).toList();
        assertTrue(wrong.size() <= cases.size() / 10, wrong::toString);
    }

    @Test
    void aRoutingThatDrawsGivesBothEnginesTheSamePaths() {
        assertEnginesAgree(
                0.01,
                "fabric Tree { standard = infiniband(EDR)  topology = leaf_spine(hosts = 32, ports = 8)  routing = nearest_common_ancestor }",
                "job J { hosts = 32  placement = random  work = exchange(8 MiB) }",
                "J");
    }

    /** Both send to node[2]. A job's time follows from its share while the other runs, and the whole link after that. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            low = [A: 195, B: 65]                         | 0.75
            high = [A: 65]  low = [B: 65]  high_limit = 255 | 1
            """)
    void lanesShareALinkByTheirTables(String tables, double share) {
        String fabric = "qos Q { lane A = 0  lane B = 1  level Fast = 0 on A  level Slow = 1 on B  arbitration { "
                + tables + " } }\n" + JobModels.edrHub(3, "qos = Q");
        String jobs = """
                job Fast { hosts = node[0, 2]  work = broadcast(8 MiB)  level = Fast }
                job Slow { hosts = node[1, 2]  work = broadcast(8 MiB)  level = Slow }
                """;
        JsonNode run = JobModels.run(scratch, fabric, "engine = flow " + jobs);
        JobModels.assertWithin(0.01, 8 * JobModels.MIB * JobModels.PER_BYTE / share, Cli.metric(run, "Fast.time"));
        JobModels.assertWithin(0.01, 16 * JobModels.MIB * JobModels.PER_BYTE, Cli.metric(run, "Slow.time"));
        assertEnginesAgree(0.02, fabric, jobs, "Fast", "Slow");
    }

    /** One of two uplinks runs at half its rate, and four hosts send over them. */
    @ParameterizedTest
    @ValueSource(strings = {"adaptive", "adaptive(Spread)"})
    void anAdaptiveRoutingSplitsAFlowByTheRatesOfItsPorts(String routing) {
        String fabric = """
                qos Q { lane A = 0  level Spread = 0 on A  level Fixed = 1 on A  arbitration = auto }
                fabric Pair {
                  standard = infiniband(EDR)  qos = Q  routing = %s
                  switch leaf[2]
                  host node[8]
                  for n in 0..7 { link node[n] -- leaf[n div 4]:n mod 4 + 1 }
                  link leaf[0]:5 -- leaf[1]:5
                  link leaf[0]:6 -- leaf[1]:6
                }
                faults Slow on Pair { at 0 us degrade link leaf[0]:6 -- leaf[1]:6 to 50%% }
                """.formatted(routing);
        String job = "engine = flow  faults = Slow  job J { work = exchange(8 MiB, bit_complement)  level = %s }";
        double alone = 8 * JobModels.MIB * JobModels.PER_BYTE;
        JobModels.assertWithin(
                0.01, 4 * alone / 1.5, Cli.metric(JobModels.run(scratch, fabric, job.formatted("Spread")), "J.time"));
        JobModels.assertWithin(
                0.01,
                routing.equals("adaptive") ? 4 * alone / 1.5 : 2 * alone / 0.5,
                Cli.metric(JobModels.run(scratch, fabric, job.formatted("Fixed")), "J.time"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allreduce(1 GiB)                | 72 | 1 | packed
            allreduce(64 KiB)               | 72 | 1 | packed
            allgather(1 GiB)                | 72 | 1 | random
            allreduce(256 MiB)              | 18 | 4 | packed
            allreduce(8 MiB)                | 18 | 4 | spread
            allreduce(1 GiB, hierarchical)  | 66 | 2 | packed
            broadcast(64 MiB)               | 18 | 4 | packed
            broadcast(8 B)                  | 72 | 1 | random
            """)
    void aLongFlowTakesAsLongAsItsMessages(String step, int hosts, int rails, String placement) throws IOException {
        ExperimentPlan plan = JobModels.plan(
                scratch,
                """
                fabric Tree {
                  standard = infiniband(NDR)
                  topology = leaf_spine(hosts = %d, ports = 24, rails = %d, oversubscription = 3)
                  hosts { local_rate = 300 GBps  local_latency = 1 us  message_overhead = 2 us }
                }""".formatted(hosts, rails),
                "engine = flow  job J { hosts = %d  placement = %s  work = %s }".formatted(hosts, placement, step));
        JobModels.assertWithin(0.05, time(plan, false), time(plan, true));
    }

    private static double time(ExperimentPlan plan, boolean withLongFlows) {
        JobScheduler jobs = plan.openJobs(Optional.empty());
        FlowEngine engine =
                new FlowEngine((PacketFabric) plan.preparedFabric(), plan.jobs().cluster(), jobs, Optional.empty(), 1);
        if (!withLongFlows) {
            jobs.start((message, time) -> engine.send(message, time));
        }
        while (!jobs.isFinished()) {
            engine.runAt(engine.nextTime());
        }
        return jobs.tallies().get(0).time();
    }

    /** The ring stops while the host is away, and then does the rest of its steps. */
    @Test
    void aLongFlowGoesOnAfterARepair() {
        String fabric = JobModels.edrHub(80, "")
                + "faults F on Hub { at 10 ms fail host node[7]  at 15 ms repair host node[7] }";
        String job = "engine = flow  job J { work = allreduce(256 MiB) }";
        double sound = Cli.metric(JobModels.run(scratch, fabric, job), "J.time");
        JobModels.assertWithin(
                0.01, sound + 5e6, Cli.metric(JobModels.run(scratch, fabric, job + " faults = F"), "J.time"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            standard = infiniband(EDR) | throttle = self_tuning | cannot model a throttle
            standard = infiniband(EDR) | interval = 1 us        | cannot model time series
            standard = infiniband(EDR) | warmup = 1 us          | cannot model a warm-up
            standard = infiniband(EDR) | expect latency.mean < 1 us | there is no metric `latency.mean`
            standard = infiniband(EDR) routing = nearest_common_ancestor(adaptive = true) | seed = 1 | cannot model a routing
            routing = auto | seed = 1 | runs only InfiniBand fabrics
            """)
    void itRefusesWhatItCannotModel(String fabric, String property, String message) {
        Cli.run(
                        "check",
                        JobModels.save(
                                scratch,
                                "fabric Tree { topology = leaf_spine(hosts = 8, ports = 4) " + fabric + " }",
                                "engine = flow  job J { work = barrier } " + property))
                .failedWith(1, message);
    }
}
