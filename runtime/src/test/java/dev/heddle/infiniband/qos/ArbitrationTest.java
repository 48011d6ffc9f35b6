package dev.heddle.infiniband.qos;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.run.RunOutcome;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArbitrationTest {
    private static final double HALF_A_POINT = 0.5;

    private static List<ArbitrationTables.Slot> table(String text) {
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split(","))
                        .map(slot -> slot.split(":"))
                        .map(slot -> new ArbitrationTables.Slot(Integer.parseInt(slot[0]), Integer.parseInt(slot[1])))
                        .toList();
    }

    private static LaneGuarantees guarantees(String high, String low, int limit, IntStream sizes) {
        return new LaneGuarantees(
                new ArbitrationTables(table(high), table(low), limit),
                sizes.mapToObj(size ->
                                new LaneDemand(TrafficClass.BEST_EFFORT, size, size, 0, 0, Double.POSITIVE_INFINITY))
                        .toList(),
                1);
    }

    /** The shares were worked out by hand from the stepping rules, for packets of 4,120 bytes unless stated. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""  | 0:64,1:128,2:192 | 0   | 4120 | 16.67 33.33 50
            ""  | 0:1,1:2,2:4,3:8  | 7   | 4120 | 25 25 25 25
            ""  | 0:28,1:4         | 0   | 4120 | 50 50
            0:4 | 1:4,2:4,3:4      | 0   | 4120 | 50 16.67 16.67 16.67
            0:4 | 1:64             | 6   | 4120 | 85.71 14.29
            0:4 | 1:64             | 255 | 4120 | 100 0
            ""  | 0:65,1:130,2:195 | 0   | 4120 | 16.67 33.33 50
            ""  | 0:64,1:64        | 0   | 280  | 53.09 46.91
            """)
    void analysisAndSimulationGiveTheSharesOfTheRules(
            String high, String low, int limit, int secondLaneSize, String expected) {
        double[] shares =
                Stream.of(expected.split(" ")).mapToDouble(Double::parseDouble).toArray();
        int[] sizes = IntStream.range(0, shares.length)
                .map(lane -> lane == 1 ? secondLaneSize : 4120)
                .toArray();
        LaneGuarantees analysis = guarantees(high, low, limit, IntStream.of(sizes));
        // Each lane has a host to itself, so the switch's port is the only place where they meet.
        String fabric = Subnets.withQos(
                Models.wired(1, shares.length + 1, List.of(), Subnets.standard("")),
                Collections.nCopies(shares.length, ""),
                0,
                Subnets.tables(high, low, limit));
        RunOutcome simulated = Models.run(
                fabric,
                "",
                IntStream.range(0, shares.length)
                        .mapToObj(lane -> Subnets.flow(
                                lane,
                                lane + 1,
                                0,
                                "'load': 1, 'arrivals': 'periodic', 'packet': '" + (sizes[lane] - 26) + " B'"))
                        .toArray(String[]::new));

        for (int lane = 0; lane < shares.length; lane++) {
            assertEquals(shares[lane], 100 * analysis.share(lane), 0.01);
            assertEquals(
                    shares[lane],
                    Models.metric(simulated, "level.S" + lane + ".throughput"),
                    HALF_A_POINT,
                    "Gbps of 100");
        }
    }

    @Property(tries = 200, seed = "13")
    void theClosedFormOfTheSharesIsWhatTheArbiterSteps(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<List<ArbitrationTables.Slot>> entries =
                () -> Stream.generate(() -> new ArbitrationTables.Slot(random.nextInt(3), random.nextInt(256)))
                        .limit(random.nextInt(5))
                        .toList();
        ArbitrationTables tables = new ArbitrationTables(
                entries.get(),
                Stream.concat(entries.get().stream(), Stream.of(new ArbitrationTables.Slot(0, 1)))
                        .toList(),
                random.nextInt(6));
        int[] sizes = random.ints(3, 200, 4123).toArray();
        VlArbiter arbiter = new VlArbiter(tables);
        double[] sent = new double[3];
        for (int pick = 0; pick < 100_000; pick++) {
            int lane = arbiter.pick(0b111);
            arbiter.charge(InfiniBandStandard.blocks(sizes[lane]));
            sent[lane] += sizes[lane];
        }
        assertArrayEquals(
                DoubleStream.of(sent)
                        .map(bytes -> bytes / DoubleStream.of(sent).sum())
                        .toArray(),
                LaneShares.of(tables, sizes),
                0.002);
    }

    /** In packets of 64 blocks. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""        | 0:64,1:192,2:128      | 0   | 5
            ""        | 0:64,1:192,0:64,2:128 | 0   | 3
            0:64      | 1:64,2:64             | 0   | 1
            0:64,1:64 | 2:64                  | 0   | 3
            1:64      | 0:64,2:64             | 2   | 7
            1:64      | 0:64,2:64             | 255 | Infinity
            """)
    void theWorstWaitIsAllThatCanGoFirst(String high, String low, int limit, double packets) {
        assertEquals(
                packets * 4096,
                guarantees(high, low, limit, IntStream.of(4096, 4096, 4096)).worstWait(0));
    }

    @Property(tries = 3000, seed = "11")
    void noPatternOfArrivalsWaitsLongerThanTheWorstWait(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<String> entries = () -> IntStream.range(0, random.nextInt(1, 5))
                .mapToObj(i -> random.nextInt(3) + ":" + random.nextInt(1, 256))
                .collect(joining(","));
        String high = entries.get();
        String low = entries.get() + ",0:64";
        int limit = random.nextInt(4);
        int[] sizes = random.ints(3, 200, 4123).toArray();
        double bound = guarantees(high, low, limit, IntStream.of(sizes)).worstWait(0);
        VlArbiter arbiter = new VlArbiter(new ArbitrationTables(table(high), table(low), limit));
        long waited = -1;
        for (int pick = 0; pick < 5000; pick++) {
            int lane = arbiter.pick((random.nextInt(4) == 0 ? random.nextInt(4) << 1 : 6) | (waited >= 0 ? 1 : 0));
            int sent = lane == VlArbiter.NONE ? 0 : sizes[lane];
            arbiter.charge(InfiniBandStandard.blocks(sent));
            waited = lane == 0 ? -1 : waited >= 0 ? waited + sent : random.nextBoolean() ? sent : -1;
            assertTrue(
                    waited <= bound,
                    () -> "high " + high + ", low " + low + ", limit " + limit + ", sizes " + Arrays.toString(sizes));
        }
    }
}
