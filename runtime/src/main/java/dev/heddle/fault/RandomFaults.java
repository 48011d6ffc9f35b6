package dev.heddle.fault;

import static java.util.stream.Collectors.toSet;

import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** One {@code random} block: when its failures happen, and what they strike. */
final class RandomFaults {
    private final Settings settings;
    private final FaultSchema.Kind kind;
    private final Network network;
    private final UniformRandomProvider random;
    private final ProblemSite site;
    private final int[] candidates;

    /** Links are those between switches. What a statement of the schedule names is spared, so the two never clash. */
    RandomFaults(Settings block, Network network, List<Fault> stated, UniformRandomProvider random, ProblemSite site) {
        this.settings = block.get(FaultSchema.OF_RANDOM);
        this.kind = block.get(FaultSchema.KIND);
        this.network = network;
        this.random = random;
        this.site = FaultSchema.OF_RANDOM.in(site);
        Set<Integer> spared =
                stated.stream().map(Fault::part).flatMap(this::pieces).collect(toSet());
        IntStream all = switch (kind) {
            case LINK -> network.interSwitchLinks();
            case SWITCH -> IntStream.range(0, network.switches());
            case HOST -> IntStream.range(0, network.hosts());
            case RACK -> throw new IllegalArgumentException("racks are not drawn");
        };
        candidates = all.filter(piece -> !spared.contains(piece)).toArray();
    }

    private Stream<Integer> pieces(FaultDomain part) {
        return switch (kind) {
            case LINK -> part.links().stream().map(port -> Math.min(port, network.peer(port)));
            case SWITCH, RACK -> part.switches().stream();
            case HOST -> part.hosts().stream();
        };
    }

    /** At most one more than a schedule may have. The horizon ends failures that have no {@code stop}. */
    LongStream times(long horizon) {
        if (settings.has(FaultSchema.COUNT) == settings.has(FaultSchema.MTBF)) {
            throw settings.has(FaultSchema.COUNT)
                    ? FaultSchema.MTBF
                            .in(site)
                            .reject(
                                    Rule.CONFLICTING_PROPERTIES,
                                    "random faults have a `count` or an `mtbf`, not both",
                                    "")
                    : site.reject(Rule.MISSING_PROPERTY, "random faults need `count` or `mtbf`", "add `count = 2`");
        }
        long start = settings.find(FaultSchema.START).orElse(0L);
        Optional<Long> stop = settings.find(FaultSchema.STOP);
        if (stop.isPresent() && stop.get() <= start) {
            throw FaultSchema.STOP.in(site).reject(Rule.OUT_OF_RANGE, "`stop` must come after `start`", "");
        }
        if (settings.has(FaultSchema.COUNT)) {
            return LongStream.of(random.longs(settings.get(FaultSchema.COUNT), start, stop.orElse(start + 1))
                    .toArray());
        }
        double mean = (double) settings.get(FaultSchema.MTBF);
        DoubleUnaryOperator next = time -> time - mean * StrictMath.log1p(-random.nextDouble());
        return LongStream.of(DoubleStream.iterate(next.applyAsDouble((double) start), next)
                .takeWhile(time -> time < (double) stop.orElse(horizon))
                .limit(FaultSchema.MAX_EVENTS + 1L)
                .mapToLong(time -> (long) time)
                .toArray());
    }

    /** Any of those that are sound. With {@code mtbf}, nothing fails while none is. */
    Optional<Fault> strike(long time, NetworkCondition condition) {
        for (int left = candidates.length; left > 0; left--) {
            int index = random.nextInt(left);
            FaultDomain part = part(candidates[index]);
            if (condition.isSound(part)) {
                return Optional.of(new Fault(time, Fault.Action.FAIL, part, 1, site));
            }
            int passed = candidates[index];
            candidates[index] = candidates[left - 1];
            candidates[left - 1] = passed;
        }
        if (settings.has(FaultSchema.COUNT)) {
            throw FaultSchema.COUNT
                    .in(site)
                    .reject(
                            Rule.OUT_OF_RANGE,
                            "there are only " + candidates.length + " to draw from, and all have failed",
                            "lower `count`");
        }
        return Optional.empty();
    }

    Optional<Fault> repairOf(Fault failure) {
        return settings.find(FaultSchema.REPAIR_AFTER)
                .map(lasts -> new Fault(failure.time() + lasts, Fault.Action.REPAIR, failure.part(), 1, site));
    }

    private FaultDomain part(int piece) {
        return switch (kind) {
            case LINK -> FaultDomain.ofLinks(List.of(piece), network);
            case SWITCH, RACK -> FaultDomain.ofSwitch(piece, network);
            case HOST -> FaultDomain.ofHost(piece, network);
        };
    }
}
