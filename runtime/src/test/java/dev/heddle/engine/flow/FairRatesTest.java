package dev.heddle.engine.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.workload.job.LongFlow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class FairRatesTest {
    private static final int LINKS = 12;

    /** Flows come and go on random links of two rates. After each event the rates are those of filling up from nothing. */
    @Test
    void ratesStayMaxMinFair() {
        PacketFabric fabric =
                (PacketFabric) Models.plan(Models.wired(1, 2, List.of(), Subnets.standard("")), "", "'load': 0")
                        .preparedFabric();
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            FairRates rates = new FairRates(new LaneWeights(fabric), flow -> {});
            List<LinkGroup> links = random.ints(LINKS, 1, 3)
                    .mapToObj(rate -> new LinkGroup(new LinkCapacity(rate, rate, rate, Optional.empty()), 1, 1))
                    .toList();
            List<Flow> flows = new ArrayList<>();
            for (int event = 0; event < 100; event++) {
                if (random.nextInt(20) < flows.size()) {
                    rates.stop(flows.remove(random.nextInt(flows.size())), event);
                } else {
                    Flow flow = new Flow(
                            event,
                            0,
                            0,
                            new FlowPayload.Steps(
                                    new LongFlow(List.of(), 1, 1, true, 0, 0, OptionalLong.empty()),
                                    1,
                                    (left, hop, time) -> {}));
                    flow.limit = 0.1 + random.nextDouble();
                    random.ints(3, 0, LINKS)
                            .distinct()
                            .forEach(link -> links.get(link).lanes[0].add(flow, random.nextBoolean() ? 1 : 0.5));
                    flows.add(flow);
                    rates.start(flow, event);
                }
                rates.settle(event);
                progressiveFilling(flows)
                        .forEach((flow, rate) -> assertEquals(rate, flow.rate, 4 * FairRates.TOLERANCE));
            }
        }
    }

    /** All rates rise together, and a flow stops rising at its limit or when one of its links is full. */
    private static Map<Flow, Double> progressiveFilling(List<Flow> flows) {
        Map<Flow, Double> fixed = new HashMap<>();
        ToDoubleFunction<LinkGroup> fullAt = link -> {
            double room = link.capacity().rate();
            double rising = 0;
            for (Flow.Use use : link.lanes[0].uses) {
                room -= use.part * fixed.getOrDefault(use.flow, 0.0);
                rising += fixed.containsKey(use.flow) ? 0 : use.part;
            }
            return room / rising;
        };
        ToDoubleFunction<Flow> stopsAt = flow -> flow.uses.stream()
                .map(use -> use.lane.links)
                .mapToDouble(fullAt)
                .reduce(flow.limit, Math::min);
        while (fixed.size() < flows.size()) {
            Flow next = flows.stream()
                    .filter(flow -> !fixed.containsKey(flow))
                    .min(Comparator.comparingDouble(stopsAt))
                    .orElseThrow();
            fixed.put(next, stopsAt.applyAsDouble(next));
        }
        return fixed;
    }
}
