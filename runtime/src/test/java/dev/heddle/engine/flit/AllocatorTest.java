package dev.heddle.engine.flit;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.catalog.Reading;
import dev.heddle.routing.Hop;
import dev.heddle.rule.Site;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AllocatorTest {
    private static Allocator allocator(String name, int size, Value.Field... arguments) {
        Reading reading = new Reading(Site.root(), name, Dimension.CYCLES, path -> Path.of(""));
        return Allocators.ALL
                .decode(reading.conform(Allocators.ALL, Value.Term.of(name, arguments)))
                .create(size, size, true);
    }

    /** McKeown's result: under full load the pointers fall out of step, one more port each round. */
    @Test
    void islipReachesAFullMatchUnderFullLoad() {
        Allocator islip = allocator("islip", 8);
        for (int round = 1; round <= 20; round++) {
            IntStream.range(0, 64).forEach(i -> islip.request(i / 8, i % 8, 0));
            assertEquals(Math.min(round, 8), islip.allocate().size());
        }
    }

    @Test
    void onlyTheSeparableAllocatorHeedsRanks() {
        for (String name : Allocators.ALL.names()) {
            Allocator allocator = allocator(name, 2);
            allocator.request(0, 0, Arbiters.tag(Hop.FALLBACK, 0));
            allocator.request(0, 1, Arbiters.tag(Hop.PREFERRED, 0));
            assertEquals(name.equals("islip") ? 0 : 1, allocator.allocate().output(0));
        }
    }

    @Property(tries = 100, seed = "3")
    void aMatchingIsValidAndDoesNotDependOnTheOrderOfRequests(@ForAll long seed) {
        Random random = new Random(seed);
        for (String name : Allocators.ALL.names()) {
            Allocator inOrder = allocator(name, 6);
            Allocator shuffled = allocator(name, 6);
            for (int round = 0; round < 10; round++) {
                List<Integer> requests = new ArrayList<>(
                        random.ints(14, 0, 36).distinct().sorted().boxed().toList());
                Set<Integer> matched = match(inOrder, requests);
                Collections.shuffle(requests, random);
                assertEquals(matched, match(shuffled, requests));
                assertFalse(matched.isEmpty());
                assertEquals(
                        matched.size(),
                        matched.stream().map(request -> request / 6).distinct().count());
                assertEquals(
                        matched.size(),
                        matched.stream().map(request -> request % 6).distinct().count());
            }
        }
    }

    @Property(tries = 100, seed = "4")
    void islipWithEnoughIterationsLeavesNoRequestWithBothEndsFree(@ForAll long seed) {
        List<Integer> requests =
                new Random(seed).ints(20, 0, 36).distinct().boxed().toList();
        Set<Integer> matched = match(allocator("islip", 6, new Value.Field("iterations", Quantity.of(6))), requests);
        requests.forEach(request ->
                assertTrue(matched.stream().anyMatch(match -> match / 6 == request / 6 || match % 6 == request % 6)));
    }

    private static Set<Integer> match(Allocator allocator, List<Integer> requests) {
        requests.forEach(request -> allocator.request(request / 6, request % 6, request));
        Matches matches = allocator.allocate();
        return IntStream.range(0, matches.size()).mapToObj(matches::tag).collect(toSet());
    }
}
