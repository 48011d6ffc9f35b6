package dev.heddle.infiniband.capacity;

import static dev.heddle.Models.metric;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.Subnets;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.run.RunOutcome;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuaranteeTest {
    private static final String AUTO = "'settings': {'arbitration': 'auto'}";
    private static final String WINDOW = "'warmup': '200 us', 'measure': '2 ms'";

    /** Three switches in a row with two hosts each. All traffic goes to host 0, at one end. */
    private static String row(List<String> levels, String standard) {
        return Subnets.withQos(
                Models.wired(3, 6, List.of(new int[] {0, 1}, new int[] {1, 2}), Subnets.standard(standard)),
                levels,
                0,
                AUTO);
    }

    private static boolean accepts(String fabric, String... traffics) {
        return Models.problems(fabric, "", traffics).stream().noneMatch(Problem::isError);
    }

    private record Guarantee(int gigabits, int deadlineMicros, int payload) {
        String level() {
            return "'bandwidth': '%d Gbps', 'class': ".formatted(gigabits)
                    + (deadlineMicros == 0
                            ? "'dedicated'"
                            : "'time_sensitive', 'deadline': '" + deadlineMicros + " us'");
        }
    }

    /** Returns whether {@code auto} accepts the set; if so, has simulations confirm it. */
    private static boolean holdsIfAccepted(List<Guarantee> guarantees, List<String> otherClasses, String standard) {
        String fabric = row(
                Stream.concat(
                                guarantees.stream().map(Guarantee::level),
                                otherClasses.stream().map(name -> "'class': '" + name + "'"))
                        .toList(),
                standard);
        Function<IntFunction<String>, String[]> traffics =
                pace -> IntStream.range(0, guarantees.size() + otherClasses.size())
                        .mapToObj(i -> i < guarantees.size()
                                ? Subnets.flow(
                                        i,
                                        i % 2 == 0 ? 2 : 5,
                                        0,
                                        pace.apply(i) + ", 'arrivals': 'periodic', 'packet': '"
                                                + guarantees.get(i).payload() + " B'")
                                : Subnets.flow(i, List.of(1, 2, 3, 4, 5), 0, "'load': 1"))
                        .toArray(String[]::new);
        String[] atTheirRates =
                traffics.apply(i -> "'rate': '" + guarantees.get(i).gigabits() + " Gbps'");
        if (!accepts(fabric, atTheirRates)) {
            return false;
        }
        RunOutcome paced = Models.run(fabric, WINDOW, atTheirRates);
        RunOutcome saturated = Models.run(fabric, WINDOW, traffics.apply(i -> "'load': 1"));
        for (int i = 0; i < guarantees.size(); i++) {
            Guarantee guarantee = guarantees.get(i);
            // A window cuts a round of the tables, which is worth up to 0.2 Gbps.
            assertEquals(guarantee.gigabits(), metric(paced, "T" + i + ".throughput"), 0.2, guarantees.toString());
            assertTrue(metric(saturated, "T" + i + ".throughput") > guarantee.gigabits() - 0.2, guarantees.toString());
            assertTrue(
                    guarantee.deadlineMicros() == 0
                            || metric(paced, "T" + i + ".latency.max") <= 1000 * guarantee.deadlineMicros(),
                    guarantees.toString());
        }
        IntStream.range(guarantees.size(), guarantees.size() + otherClasses.size())
                .forEach(i -> assertTrue(metric(saturated, "T" + i + ".throughput") > 0, "no class starves"));
        return true;
    }

    @Test
    void whateverAutoAcceptsHoldsInSimulation() {
        int cases = Integer.getInteger("heddle.cases", 80);
        long accepted = LongStream.range(0, cases)
                .filter(seed -> {
                    RandomFabrics draw = new RandomFabrics(seed);
                    int count = draw.between(1, 4);
                    List<Guarantee> guarantees = IntStream.range(0, count)
                            .mapToObj(i -> new Guarantee(
                                    draw.between(1, 130 / count),
                                    draw.between(0, 2) == 0 ? draw.between(2, 20) : 0,
                                    Integer.parseInt(draw.oneOf("256", "1000", "4096", "4096"))))
                            .toList();
                    return holdsIfAccepted(
                            guarantees,
                            List.of("best_effort", "challenged", "preferred").subList(0, draw.between(1, 3)),
                            "'table_capacity': " + draw.oneOf("8", "8", "16"));
                })
                .count();
        assertTrue(
                accepted > cases / 3 && accepted < cases, accepted + " accepted: the property must meet both answers");
    }

    @ParameterizedTest
    @CsvSource({"10 20 40, 0", "15 15 15 15, 0", "15 15 15 15, 10", "90, 0", "1 1 1 1 1 1 1, 20"})
    void autoAcceptsReasonableSetsWithEightEntriesAndFullSizePackets(String gigabits, int firstDeadline) {
        String[] rates = gigabits.split(" ");
        assertTrue(holdsIfAccepted(
                IntStream.range(0, rates.length)
                        .mapToObj(i -> new Guarantee(Integer.parseInt(rates[i]), i == 0 ? firstDeadline : 0, 4096))
                        .toList(),
                List.of("best_effort"),
                ""));
    }

    @Test
    void spareBandwidthGoesByClass() {
        RunOutcome outcome = Models.run(
                row(List.of("'class': 'preferred'", "", "'class': 'challenged'"), ""),
                WINDOW,
                IntStream.range(0, 3)
                        .mapToObj(i -> Subnets.flow(i, 2, 0, "'load': 1"))
                        .toArray(String[]::new));
        assertArrayEquals(
                new double[] {50, 33.3, 16.7},
                IntStream.range(0, 3)
                        .mapToDouble(i -> metric(outcome, "T" + i + ".throughput"))
                        .toArray(),
                0.3);
    }

    private static String reserving(int gigabits, int from, int startMillis, int stopMillis) {
        return Subnets.flow(
                0,
                from,
                0,
                "'rate': '%d Gbps', 'reserve': '%d Gbps', 'arrivals': 'periodic', 'start': '%d ms', 'stop': '%d ms'"
                        .formatted(gigabits, gigabits, startMillis, stopMillis));
    }

    @Test
    void aReservationIsRefusedWhileAnotherFillsAPortOnItsPath() {
        String fabric = row(List.of("", ""), "");
        String[] traffics = {
            reserving(70, 2, 1, 3),
            reserving(40, 3, 2, 4),
            reserving(40, 3, 3, 4),
            Subnets.flow(1, List.of(1, 4), 0, "'load': 1")
        };
        RunOutcome outcome = Models.run(fabric, "'warmup': '1 ms', 'measure': '2 ms'", traffics);

        assertEquals(
                List.of(1.0, 0.0, 1.0),
                Stream.of("T0", "T1", "T2")
                        .map(name -> metric(outcome, name + ".admitted"))
                        .toList());
        assertEquals(0, metric(outcome, "T1.packets.created"));
        assertEquals(70, metric(outcome, "T0.throughput"), 0.2, "more than the half that the first tables give");
        Problem refusal = Models.problems(fabric, "", traffics).stream()
                .filter(problem -> problem.rule() == Rule.RESERVATION_REFUSED)
                .findFirst()
                .orElseThrow();
        assertTrue(refusal.message().contains("s[0]:1 -> h[0] has promised 70 Gbps"), refusal.message());
    }

    @ParameterizedTest
    @CsvSource({"1", "2", "3", "4"})
    void aReservationHoldsWhicheverWayItsFlowIsDrawn(int seed) {
        String ring = Subnets.withQos(
                Models.generated(Models.call("torus", 4), Subnets.standard("")), List.of("", ""), 0, AUTO);
        RunOutcome outcome = Models.run(
                ring,
                "'warmup': '1 ms', 'seed': " + seed,
                reserving(80, 2, 0, 3),
                Subnets.flow(1, 1, 0, "'load': 1"),
                Subnets.flow(1, 3, 0, "'load': 1"));
        assertEquals(80, metric(outcome, "T0.throughput"), 0.2);
    }

    @Test
    void theTablesChangeWhenAReservationBeginsAndChangeBackWhenItEnds() {
        String greedy = Subnets.flow(0, 2, 0, "'load': 1");
        ToDoubleFunction<String> othersGet = window -> metric(
                Models.run(
                        row(List.of("", ""), ""),
                        window,
                        reserving(75, 2, 1, 2),
                        greedy,
                        Subnets.flow(1, 2, 0, "'load': 1")),
                "T2.throughput");
        assertEquals(50, othersGet.applyAsDouble("'warmup': '0.1 ms', 'measure': '0.8 ms'"), 0.3);
        assertTrue(othersGet.applyAsDouble("'warmup': '1.1 ms', 'measure': '0.8 ms'") < 25.3);
        assertEquals(50, othersGet.applyAsDouble("'warmup': '2.1 ms', 'measure': '0.8 ms'"), 0.3);
    }

    @Test
    void theMostSpecificBlockSetsEachPartOfAPortsTables() {
        String blocks = """
                'arbitrations': [
                  {'on': {'$select': 's', 'indices': [0]}, 'port': 1, 'settings': {'high_limit': 4}},
                  {'on': 'hosts', 'settings': {'high_limit': 1}},
                  {'on': {'$select': 's', 'indices': [0]}, 'settings': {'high_limit': 3, 'low': [{'$pair': ['L1', 9]}]}},
                  {'settings': {'high': [{'$pair': ['L0', 64]}], 'low': [{'$pair': ['L1', 64]}], 'high_limit': 2}}]
                """;
        PacketFabric fabric = (PacketFabric) Models.plan(
                        Subnets.withQos(
                                Models.wired(2, 2, List.of(new int[] {0, 1}), Subnets.standard("")),
                                List.of("", ""),
                                0,
                                blocks),
                        "",
                        "'load': 0")
                .preparedFabric();
        assertEquals(
                List.of("s[0]:1 9 4", "s[0]:2 9 3", "s[1]:1 64 2", "s[1]:2 64 2", "h[0] 64 1", "h[1] 64 1"),
                fabric.network()
                        .linkedPorts()
                        .mapToObj(port -> fabric.network().portName(port) + " "
                                + fabric.tables().apply(port).low().get(0).weight() + " "
                                + fabric.tables().apply(port).highLimit())
                        .toList());
    }
}
