package dev.heddle.topology.generator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.rule.ProblemSite;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlimFlyTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 7, 8, 9, 11, 16, 19, 25, 27, 32})
    void itIsSimpleAndRegularWithDiameterTwoAndTwoQLinksBetweenAnyRacks(int q) {
        SlimFly topology = new SlimFly(q, 1);
        Network network = topology.build(ProblemSite.root());
        int degree = (3 * q - List.of(0, 1, 0, -1).get(q % 4)) / 2;
        for (int s = 0; s < 2 * q * q; s++) {
            int own = s;
            assertEquals(
                    degree,
                    IntStream.rangeClosed(1, degree)
                            .map(port -> network.neighbour(network.port(own, port)))
                            .filter(other -> other != own)
                            .distinct()
                            .count());
        }
        assertTrue(network.linkedPorts().allMatch(port -> network.peer(network.peer(port)) == port));
        assertEquals(2, SwitchDistances.search(network).diameter());
        assertEquals(
                SwitchDistances.search(network).aspl(),
                topology.distances(network).aspl(),
                1e-12);
        Map<List<Integer>, Long> cables = network.interSwitchLinks()
                .mapToObj(port -> List.of(network.switchOf(port) / (2 * q), network.neighbour(port) / (2 * q)))
                .filter(racks -> !racks.get(0).equals(racks.get(1)))
                .collect(Collectors.groupingBy(racks -> racks, Collectors.counting()));
        assertEquals(Collections.nCopies(q * (q - 1) / 2, 2L * q), List.copyOf(cables.values()));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8, 9, 13, 27, 49})
    void theFieldDistributesAndHasInverses(int order) {
        GaloisField field = new GaloisField(order);
        for (int i = 0; i < order * order * order; i++) {
            int a = i % order;
            int b = i / order % order;
            int c = i / order / order;
            assertEquals(field.times(a, field.plus(b, c)), field.plus(field.times(a, b), field.times(a, c)));
            assertEquals(b == c || a == 0, field.times(a, b) == field.times(a, c));
        }
    }
}
