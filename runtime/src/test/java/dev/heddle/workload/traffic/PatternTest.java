package dev.heddle.workload.traffic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.heddle.Models;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.value.RandomStreams;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternTest {
    private static final int DRAWS = 60_000;

    private static Map<Integer, Double> shares(String topology, String pattern, int source) {
        ExperimentPlan plan = Models.plan(
                Models.generated(Models.example(topology), ""), "", "'load': 1, 'pattern': " + Models.example(pattern));
        PacketStream stream = plan.traffics().get("T0").open(source, DRAWS, RandomStreams.of(1));
        Map<Integer, Double> shares = new TreeMap<>();
        for (int i = 0; i < DRAWS; i++) {
            stream.advance();
            shares.merge(stream.destination, 1.0 / DRAWS, Double::sum);
        }
        DestinationDistribution.Share stated =
                ((SyntheticWorkload) plan.traffics().get("T0")).destinations().share();
        IntStream.range(0, plan.preparedFabric().network().endpoints())
                .forEach(host -> assertEquals(
                        shares.getOrDefault(host, 0.0), stated.of(source, host), 0.01, "the rules see what is sent"));
        return shares;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh(4, 4)            | bit_complement                  | 3  | 12
            mesh(4, 4)            | bit_reversal                    | 11 | 13
            mesh(4, 4)            | shuffle                         | 9  | 3
            mesh(4, 4)            | transpose                       | 1  | 4
            mesh(8, 5)            | tornado                         | 7  | 18
            mesh(8, 5)            | neighbor                        | 39 | 0
            mesh(4, hosts = 2)    | neighbor                        | 3  | 5
            mesh(4, 4)            | neighbor(radices = [16])        | 3  | 4
            mesh(4, 4)            | diagonal                        | 15 | 0 15 15
            mesh(4, 4)            | asymmetric                      | 11 | 3 11
            mesh(2, 2)            | uniform                         | 1  | 0 1 2 3
            mesh(2, 2)            | background(0, 2)                | 0  | 1 3
            mesh(4, 4)            | hotspot(0, 5, weights = [3, 1]) | 2  | 0 0 0 5
            dragonfly(1)          | next_group                      | 5  | 0 1
            """)
    void destinationsHaveTheSharesThatDefineThePattern(
            String topology, String pattern, int source, String equallyLikely) {
        List<Integer> expected =
                Stream.of(equallyLikely.split(" ")).map(Integer::valueOf).toList();
        Map<Integer, Double> shares = shares(topology, pattern, source);
        assertEquals(Set.copyOf(expected), shares.keySet());
        shares.forEach((host, share) ->
                assertEquals((double) Collections.frequency(expected, host) / expected.size(), share, 0.01));
    }

    @Test
    void aRandomPermutationIsOneAndFollowsItsOwnSeed() {
        Function<String, List<Integer>> image = pattern -> IntStream.range(0, 9)
                .boxed()
                .flatMap(host -> shares("mesh(3, 3)", pattern, host).keySet().stream())
                .toList();
        List<Integer> first = image.apply("random_permutation(1)");
        assertEquals(
                IntStream.range(0, 9).boxed().toList(), first.stream().sorted().toList());
        assertNotEquals(first, image.apply("random_permutation(2)"));
    }
}
